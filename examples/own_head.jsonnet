// The fifth task with a head from another package, entity_head, and its metric for early stopping.
(import 'fifth_task.jsonnet') + {
  model+: {
    tasks: [
      if task.name == 'ner' then task { head: { type: 'entities' } } else task
      for task in super.tasks
    ],
    macro+: ['ner_f1'],
  },
}
