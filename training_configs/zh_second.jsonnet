// The ready model's second round: the student of zh.jsonnet goes on, with more weight on names.
local first = import 'zh.jsonnet';

local work = std.extVar('SSHM_WORK') + '/';
local student = work + 'student';

first {
  dataset_reader: first.validation_dataset_reader,
  train_data_path: work + 'second.conllu',
  vocabulary: { type: 'from_files', directory: student + '/vocabulary' },
  model+: {
    // The student holds the vectors and the dictionary already.
    text_field_embedder+: {
      token_embedders+: { [name]+: { pretrained_file:: null } for name in ['characters', 'dictionary'] },
    },
    tasks: [task + (if task.name == 'ner' then { weight: 4 } else {}) for task in super.tasks],
    initializer: { regexes: [['.*', { type: 'sshm_archive', archive_file: student }]] },
  },
  // One pass over the corpus, in parts, so that a kill loses less.
  data_loader+: { batches_per_epoch: 390 },
  validation_data_loader: first.data_loader,
  trainer+: { num_epochs: 4, optimizer+: { lr: 0.003 } },
}
