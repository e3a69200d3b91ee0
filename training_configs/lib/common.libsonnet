// What every config shares: where the data comes from, and how tasks and stages are wired.
{
  // The start of a config that reads `train` and `dev` with the given reader settings.
  data(reader, train=std.extVar('SSHM_TRAIN'), dev=std.extVar('SSHM_DEV')):: {
    dataset_reader: reader,
    // One CTB folder serves as both paths, so each says which part it means, if there are parts.
    local part(path, name) = if train == dev then path + '#?' + name else path,
    train_data_path: part(train, 'train'),
    validation_data_path: part(dev, 'dev'),
    datasets_for_vocab_creation: ['train'],
  },

  // Batches of similar sentences, holding about this many words.
  word_batches(words):: {
    batch_sampler: { type: 'max_tokens_sampler', max_tokens: words, sorting_keys: ['tokens'] },
  },

  // The tasks named, in the paper's order. `heads` holds settings by task. All are optional, so a
  // corpus without roles or without trees trains the rest.
  tasks(names, heads={})::
    local inputs = {
      srl: { selected: 'pre.positives' },
      sense: { selected: 'pre.positives' },
    };
    [
      { name: name, optional: true, head: { type: 'sshm_' + name } }
      + (if std.objectHas(inputs, name) then { inputs: inputs[name] } else {})
      + (if std.objectHas(heads, name) then heads[name] else {})
      for name in names
    ],

  // Add this to a four-task config to predict senses from the states that find predicates.
  senses:: {
    model+: { tasks+: $.tasks(['sense'], { sense: { stage: 'pre', weight: 0.2 } }) },
  },

  trainer:: {
    validation_metric: '+macro',
    grad_norm: 5,
    callbacks: [{ type: 'sshm_transition_counts' }, { type: 'sshm_equal_schedules' }],
    checkpointer: { type: 'sshm_whole', keep_most_recent_by_count: 1 },
  },
}
