// The ready model: a student of zh_teacher.jsonnet. SSHM_WORK is the folder that recipes/zh fills.
local all = import 'lib/all_layers.libsonnet';
local common = import 'lib/common.libsonnet';

local work = std.extVar('SSHM_WORK') + '/';
local reader = all.reader({
  characters: { type: 'sshm_words', namespace: 'characters' },
  bigrams: { type: 'sshm_bigrams' },
  dictionary: { type: 'sshm_dictionary' },
});
local embedders = {
  characters: {
    type: 'sshm_words',
    vocab_namespace: 'characters',
    embedding_dim: 128,
    pretrained_file: work + 'characters.vec',
    extra_words: 8000,
    word_dropout: 0.02,
    scale: 3,
  },
  bigrams: { type: 'sshm_words', vocab_namespace: 'bigrams', embedding_dim: 48, word_dropout: 0.2, scale: 4 },
  dictionary: { type: 'sshm_dictionary', pretrained_file: work + 'dictionary.txt', embedding_dim: 48, scale: 2 },
};

// What people or we labelled, and our own text, count twice.
common.data(reader, [work + name + '.conllu' for name in ['train', 'train', 'extra', 'extra']], work + 'dev.conllu')
+ all.settings(192, embedders, { num_layers: 2 }, dropout=0.1)
+ {
  dataset_reader: reader {
    type: 'sshm_distil',
    teacher: work + 'teacher.sshm',
    text: [work + name + '.txt' for name in ['own', 'own', 'public']],
    cache: work + 'teacher-labels',
  },
  validation_dataset_reader: reader,
  vocabulary: { min_count: { bigrams: 5 } },
  data_loader: common.word_batches(2500),
  trainer+: {
    num_epochs: 3,
    learning_rate_scheduler+: { num_epochs: 4 },  // averaging the weights stands in for the last
    optimizer+: { matrices: '^(encoder|characters)\\.', lr: 0.005, weight_decay: 0.05 },
  },
}
