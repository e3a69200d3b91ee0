// What the Chinese networks share.
local all = import 'all_layers.libsonnet';
local common = import 'common.libsonnet';

(import 'recipe.libsonnet') + {
  // For the models that read characters without a transformer.
  reader:: all.reader({
    characters: { type: 'sshm_words', namespace: 'characters' },
    bigrams: { type: 'sshm_bigrams' },
    dictionary: { type: 'sshm_dictionary' },
  }),

  bert(train, dev)::
    local bert = { type: 'sshm_transformer', pretrained_file: 'google-bert/bert-base-chinese', output_dim: 384 };
    common.data(all.reader({ tokens: { type: 'sshm_transformer' } }), train, dev)
    + all.settings(256, { tokens: bert }, { width: 384, num_layers: 0 }, dropout=0.15, srl_layers=2)
    + {
      model+: { encoder+: { input_dim: 384 } },
      validation_data_loader: common.word_batches(8000),
      trainer+: {
        moving_average: null,  // it would keep two more copies of the transformer
        optimizer+: {
          lr: 0.002,
          weight_decay: 0.2,
          parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4, weight_decay: 0.01 }]],
        },
      },
    },
}
