// The ready model's first step. It learns the treebank alone, and then gives words and trees to the
// sentences whose labels are spans of characters.
local common = import 'lib/common.libsonnet';
local zh = import 'lib/zh.libsonnet';

zh.bert(zh.work + 'train-trees.jsonl', zh.work + 'dev-trees.jsonl') {
  model+: { macro: ['seg_f1', 'dep_las'] },
  data_loader: common.word_batches(2000),
  trainer+: { num_epochs: 5 },
}
