// The ready model: a student of zh_teacher.jsonnet. It sees so much text that its layers need
// neither dropout nor an LSTM.
local all = import 'lib/all_layers.libsonnet';
local common = import 'lib/common.libsonnet';
local zh = import 'lib/zh.libsonnet';

local embedders = {
  characters: {
    type: 'sshm_words',
    vocab_namespace: 'characters',
    embedding_dim: 128,
    pretrained_file: zh.work + 'characters.vec',
    extra_words: 8000,
    word_dropout: 0.01,
    scale: 3,
  },
  bigrams: { type: 'sshm_words', vocab_namespace: 'bigrams', embedding_dim: 48, word_dropout: 0.15, scale: 4 },
  dictionary: { type: 'sshm_dictionary', pretrained_file: zh.work + 'dictionary.txt', embedding_dim: 48, scale: 2 },
};
local width = 192;
local never = 1e9;

common.data(zh.reader, zh.parts('lessons', 60), zh.work + 'labelled/dev.jsonl')
+ all.settings(width, embedders, { num_layers: 2 }, dropout=0)
+ {
  // The recipe has chosen the characters and bigrams. The corpus adds the labels.
  vocabulary: { type: 'extend', directory: zh.work + 'vocabulary', min_count: { characters: never, bigrams: never } },
  model+: zh.phrases(96) + zh.likely_names({ threshold: 0.5 }) + {
    encoder+: { num_heads: 4, shared_heads: 4, head_dim: width / 4, recurrent_layers: 0 },
  },
  data_loader: zh.fixed_batches(6000, vocabulary_files=1),
  validation_data_loader: common.word_batches(8000),
  trainer+: {
    num_epochs: 3,
    checkpointer+: { save_every_num_seconds: 900 },
    moving_average: null,
    learning_rate_scheduler+: { warmup_steps: 150 },
    optimizer+: { matrices: '^(encoder|characters)\\.', lr: 0.005, weight_decay: 0.03 },
  },
}
