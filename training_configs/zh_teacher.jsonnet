// The teacher of zh_student.jsonnet: every layer, above BERT.
local zh = import 'lib/zh.libsonnet';

zh.bert(zh.parts('labelled', 15), zh.work + 'labelled/dev.jsonl') {
  model+: zh.phrases(192),
  data_loader: zh.fixed_batches(4000, vocabulary_files=4),
  trainer+: { num_epochs: 6, learning_rate_scheduler+: { warmup_steps: 150 } },
}
