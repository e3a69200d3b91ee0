// The teacher of the ready model's second round. It reads given words and finds names alone.
local common = import 'lib/common.libsonnet';
local teacher = import 'zh_teacher.jsonnet';

common.data({ type: 'sshm_conllu', misc_tags: ['ner'], token_indexers: teacher.dataset_reader.token_indexers })
+ {
  model: {
    type: 'sshm',
    text_field_embedder: teacher.model.text_field_embedder,
    encoder: teacher.model.encoder { recurrent_layers: 1, stages: [super.stages[0] { name: 'ner' }] },
    tasks: [task { stage: 'ner' } for task in teacher.model.tasks if task.name == 'ner'],
    macro: ['ner_f1'],
    precision: 'auto',
  },
  data_loader: common.word_batches(400),
  trainer: teacher.trainer { num_epochs: 2, learning_rate_scheduler+: { num_epochs: 2 }, optimizer+: { lr: 0.001 } },
}
