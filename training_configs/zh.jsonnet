// The ready model: zh_real.jsonnet, after one more pass that takes in plain text too.
local zh = import 'lib/zh.libsonnet';

local real = zh.work + 'real';

(import 'zh_real.jsonnet') + {
  train_data_path: zh.parts('rehearsal', 15),
  vocabulary+: { directory: real + '/vocabulary' },
  model+: { initializer: { regexes: [['.*', { type: 'sshm_archive', archive_file: real }]] } },
  trainer+: { num_epochs: 1, optimizer+: { lr: 0.002 } },
}
