// The teacher of the ready model: bert.jsonnet with every layer, cut down to train on a CPU.
local all = import 'lib/all_layers.libsonnet';
local common = import 'lib/common.libsonnet';

local bert = {
  type: 'sshm_transformer',
  pretrained_file: 'google-bert/bert-base-chinese',
  output_dim: 384,
  num_layers: 8,
  frozen_layers: 2,
  dropout: false,
};

common.data(all.reader({ tokens: { type: 'sshm_transformer' } }))
+ all.settings(192, { tokens: bert }, { width: 384, num_layers: 0 }, dropout=0.15)
+ {
  model+: { encoder+: { input_dim: 384, recurrent_layers: 2 } },
  data_loader: common.word_batches(800),
  trainer+: {
    num_epochs: 3,
    learning_rate_scheduler+: { num_epochs: 4 },  // it stops before the rate reaches 0
    moving_average: null,  // it would keep two more copies of the transformer
    optimizer+: {
      lr: 0.003,
      weight_decay: 0.2,
      parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4, weight_decay: 0.01 }]],
    },
  },
}
