// Named entities beside the demo's tasks, by config alone: a column, a stage and a task.
local base = import 'base.libsonnet';

(import '../training_configs/demo.jsonnet') + {
  train_data_path: base.conllu,
  validation_data_path: base.conllu,
  dataset_reader+: { tag_columns: { ner: 11 } },
  model+: {
    encoder+: { stages+: [{ name: 'ner', parent: 'pos', shared_layers: 1, label_shortcuts: ['pos'] }] },
    tasks+: [{ name: 'ner', head: { type: 'sshm_tagger' } }],
  },
}
