// The ready model's first release goes on to learn real text, whole phrases and status.
local all = import 'lib/all_layers.libsonnet';
local common = import 'lib/common.libsonnet';
local zh = import 'lib/zh.libsonnet';

local first = zh.work + 'first';
local embedders = {
  characters: {
    type: 'sshm_words',
    vocab_namespace: 'characters',
    embedding_dim: 128,
    extra_words: 8000,
    word_dropout: 0.02,
    scale: 3,
  },
  bigrams: { type: 'sshm_words', vocab_namespace: 'bigrams', embedding_dim: 48, word_dropout: 0.2, scale: 4 },
  dictionary: { type: 'sshm_dictionary', embedding_dim: 48, scale: 2 },
};
local changes = {
  dep: { head+: { diagonal_relations: false, relation_dim: 48 } },
  ner: { weight: 3 },
  srl: { weight: 1.5 },
};
local never = 1e9;

common.data(zh.reader, zh.parts('completed', 15) + [zh.work + 'swapped.jsonl'], zh.work + 'labelled/dev.jsonl')
+ all.settings(192, embedders, { num_layers: 2 }, dropout=0.1)
+ {
  vocabulary: { type: 'extend', directory: first + '/vocabulary', min_count: { characters: never, bigrams: never } },
  model+: zh.phrases(96) + {
    tasks: [task + (if task.name in changes then changes[task.name] else {}) for task in super.tasks],
    initializer: { regexes: [['.*', { type: 'sshm_archive', archive_file: first }]] },
  },
  data_loader: zh.fixed_batches(3000, vocabulary_files=2),
  validation_data_loader: common.word_batches(8000),
  trainer+: {
    num_epochs: 5,
    moving_average: null,
    learning_rate_scheduler+: { warmup_steps: 80 },
    optimizer+: { matrices: '^(encoder|characters)\\.', lr: 0.003, weight_decay: 0.05 },
  },
}
