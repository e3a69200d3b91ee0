// Carry on from $SSHM_ARCHIVE, a model of demo.jsonnet, on a corpus with new words and labels.
local archive = std.extVar('SSHM_ARCHIVE');

(import '../training_configs/demo.jsonnet') + {
  train_data_path: std.extVar('SSHM_TRAIN'),
  validation_data_path: std.extVar('SSHM_DEV'),
  vocabulary+: { type: 'extend', directory: archive },
  model+: { initializer: { regexes: [['.', { type: 'sshm_archive', archive_file: archive }]] } },
  trainer+: { num_epochs: 5, optimizer+: { lr: 0.001 }, learning_rate_scheduler+: { warmup_steps: 2 } },
}
