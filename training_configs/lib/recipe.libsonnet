// What the ready models' configs share. SSHM_WORK is the folder that their recipe fills.
local common = import 'common.libsonnet';

{
  work:: std.extVar('SSHM_WORK') + '/',

  parts(folder, count):: [$.work + folder + '/' + part + '.jsonl' for part in std.range(0, count - 1)],

  // Batches of about so many characters, made once by SSHM_WORKERS processes.
  fixed_batches(characters, vocabulary_files):: common.word_batches(characters) {
    type: 'sshm_fixed_batches',
    num_workers: std.parseInt(std.extVar('SSHM_WORKERS')),
    vocabulary_files: vocabulary_files,
  },

  local head(name, settings) = {
    tasks: [task + (if task.name == name then { head+: settings } else {}) for task in super.tasks],
  },

  // Add this to a model whose corpus has whole phrases.
  phrases(hidden_dim):: head('srl', { phrases: true, counters: 4, hidden_dim: hidden_dim }),

  // Add this to a student. Half a name, or one of the wrong type, is worse than none.
  likely_names(settings):: head('ner', settings),
}
