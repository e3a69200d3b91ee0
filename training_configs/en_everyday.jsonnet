// The English student's second round. Half of its text is new, and has mail, blogs and tweets.
local en = import 'lib/en.libsonnet';

local first = en.work + 'student/model.tar.gz';

(import 'en.jsonnet') + {
  train_data_path: en.parts('lessons', 16)[8:],
  vocabulary: { type: 'from_files', directory: first },
  model+: { initializer: { regexes: [['.', { type: 'sshm_archive', archive_file: first }]] } },
  trainer+: { num_epochs: 2, optimizer+: { lr: 0.003 }, learning_rate_scheduler+: { warmup_steps: 50 } },
}
