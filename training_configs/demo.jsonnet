// A small compact model, with senses, on the bundled demonstration corpus.
local common = import 'lib/common.libsonnet';
local compact = import 'lib/compact.libsonnet';

local here = std.substr(std.thisFile, 0, std.length(std.thisFile) - std.length('demo.jsonnet'));
local corpus = here + '../fixtures/demo/';

common.data(compact.reader, corpus + 'train.conll09', corpus + 'dev.conll09')
+ compact.settings(width=96)
+ common.senses
+ {
  model+: { precision: 'float32' },
  data_loader: common.word_batches(300),
  trainer+: { num_epochs: 20 },
}
