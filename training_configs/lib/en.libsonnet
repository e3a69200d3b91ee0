// Every layer of English: all_layers.libsonnet with lemmas and senses, on words that rules find.
local all = import 'all_layers.libsonnet';
local common = import 'common.libsonnet';

(import 'recipe.libsonnet') + {
  // The corpus is `count` files in a folder of `work`.
  data(token_indexers, folder, count, batch_words):: common.data(
    all.reader(token_indexers) { characters: false, lemmas: true, segmenter: { language: 'en' } },
    $.parts(folder, count),
    $.work + 'labelled/dev.jsonl',
  ) + {
    data_loader: $.fixed_batches(batch_words, vocabulary_files=count),
    validation_data_loader: common.word_batches(4000),
  },

  settings(width, token_embedders, dropout)::
    all.settings(width, token_embedders, {}, dropout, srl_layers=2) + { model+: $.phrases(width / 2) } + {
      model+: {
        characters:: null,
        local changes = {
          dep: { decoding: 'tree' },  // English has crossing arcs
          srl: { unique_roles: [] },  // an argument may have two parts
        },
        local head(type) = { type: type, hidden_dim: width / 2, dropout: dropout },
        tasks: [
          { name: 'lemma', stage: 'pos', optional: true, weight: 0.5, head: head('sshm_lemmas') },
        ] + [
          task { head+: if std.objectHas(changes, task.name) then changes[task.name] else {} }
          for task in super.tasks
          if task.name != 'seg'
        ] + [
          {
            name: 'sense',
            stage: 'srl',
            optional: true,
            weight: 0.3,
            head: head('sshm_sense'),
            inputs: { selected: 'pre.positives', lemmas: 'lemma.lemmas' },
          },
        ],
        macro: ['upos_accuracy', 'dep_las', 'ner_f1', 'srl_argument_f1', 'sense_accuracy', 'status_accuracy'],
      },
    },
}
