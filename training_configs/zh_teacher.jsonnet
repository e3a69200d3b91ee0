// zh-large, and the teacher of zh.jsonnet: every layer, above BERT.
local all = import 'lib/all_layers.libsonnet';
local common = import 'lib/common.libsonnet';
local zh = import 'lib/zh.libsonnet';

// With its lower layers fixed and no dropout of its own, a CPU is enough.
local bert = {
  type: 'sshm_transformer',
  pretrained_file: 'google-bert/bert-base-chinese',
  output_dim: 384,
  frozen_layers: 4,
  dropout: false,
};
local reader = all.reader({ tokens: { type: 'sshm_transformer' } });

common.data(reader, zh.parts('labelled', 15), zh.work + 'labelled/dev.jsonl')
+ all.settings(256, { tokens: bert }, { width: 384, num_layers: 0 }, dropout=0.15, srl_layers=2)
+ {
  model+: zh.phrases(192) + { encoder+: { input_dim: 384 } },
  data_loader: zh.fixed_batches(1600, vocabulary_files=4),
  validation_data_loader: common.word_batches(8000),
  trainer+: {
    num_epochs: 2,
    checkpointer+: { save_every_num_seconds: 900 },
    moving_average: null,  // it would keep two more copies of the transformer
    learning_rate_scheduler+: { warmup_steps: 150 },
    optimizer+: {
      lr: 0.002,
      weight_decay: 0.2,
      parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4, weight_decay: 0.01 }]],
    },
  },
}
