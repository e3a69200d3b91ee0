// The teacher of en.jsonnet: every layer, above RoBERTa.
local en = import 'lib/en.libsonnet';

// With its lower layers fixed and no dropout of its own, a CPU is enough.
local roberta = {
  type: 'sshm_transformer',
  pretrained_file: 'FacebookAI/roberta-base',
  num_layers: 10,
  output_dim: 384,
  frozen_layers: 3,
  dropout: false,
};

en.settings(256, { tokens: roberta }, dropout=0.15)
+ en.data({ tokens: { type: 'sshm_transformer', folded: false } }, 'labelled', 4, batch_words=1000)
+ {
  // Few frames have a status, but people judged for many whether they happened. That task teaches
  // the stage which both read.
  dataset_reader+: { frame_tags+: ['factual'] },
  model+: {
    encoder+: { input_dim: 384 },
    tasks+: [task { name: 'factual' } for task in super.tasks if task.name == 'status'],
  },
  trainer+: {
    num_epochs: 5,
    moving_average: null,  // it would keep two more copies of the transformer
    learning_rate_scheduler+: { warmup_steps: 100 },
    optimizer+: {
      lr: 0.003,
      weight_decay: 0.2,
      parameter_groups: [[['\\.transformer\\.'], { lr: 1e-4, weight_decay: 0.01 }]],
    },
  },
}
