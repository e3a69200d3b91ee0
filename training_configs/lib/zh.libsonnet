// What the Chinese networks share.
local all = import 'all_layers.libsonnet';

(import 'recipe.libsonnet') + {
  // For the models that read characters without a transformer.
  reader:: all.reader({
    characters: { type: 'sshm_words', namespace: 'characters' },
    bigrams: { type: 'sshm_bigrams' },
    dictionary: { type: 'sshm_dictionary' },
  }),
}
