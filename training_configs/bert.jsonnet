// The most accurate model: the compact hierarchy on a pretrained transformer.
local common = import 'lib/common.libsonnet';
local compact = import 'lib/compact.libsonnet';

common.data({ type: 'sshm_conll2009', token_indexers: { tokens: { type: 'sshm_transformer' } } })
+ compact.settings(width=192, srl_layers=1, srl_weight=2)
+ {
  vocabulary: {},
  model+: {
    text_field_embedder: {
      token_embedders: {
        tokens: {
          type: 'sshm_transformer',
          pretrained_file: 'google-bert/bert-base-chinese',  // any name on the hub, or a folder
          output_dim: 384,
        },
      },
    },
    encoder+: { input_dim: 384, recurrent_layers: 2, dropout: 0.15, shortcut_dropout: 0.2 },
  },
  data_loader: common.word_batches(800),
  trainer+: {
    num_epochs: 12,
    moving_average: null,  // it would keep two more copies of the transformer
    optimizer+: {
      weight_decay: 0.4,
      parameter_groups: [[['\\.transformer\\.'], { lr: 5e-5, weight_decay: 0.01 }]],
    },
  },
}
