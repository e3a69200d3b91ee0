// What the ready model's three networks share. SSHM_WORK is the folder that recipes/zh fills.
local all = import 'all_layers.libsonnet';
local common = import 'common.libsonnet';

{
  work:: std.extVar('SSHM_WORK') + '/',

  // For the models that read characters without a transformer.
  reader:: all.reader({
    characters: { type: 'sshm_words', namespace: 'characters' },
    bigrams: { type: 'sshm_bigrams' },
    dictionary: { type: 'sshm_dictionary' },
  }),

  parts(folder, count):: [$.work + folder + '/' + part + '.jsonl' for part in std.range(0, count - 1)],

  // Batches of about so many characters, made once by SSHM_WORKERS processes.
  fixed_batches(characters, vocabulary_files):: common.word_batches(characters) {
    type: 'sshm_fixed_batches',
    num_workers: std.parseInt(std.extVar('SSHM_WORKERS')),
    vocabulary_files: vocabulary_files,
  },

  // Add this to a model whose corpus has whole phrases.
  phrases(hidden_dim):: {
    local settings = { phrases: true, counters: 4, hidden_dim: hidden_dim },
    tasks: [task + (if task.name == 'srl' then { head+: settings } else {}) for task in super.tasks],
  },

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
