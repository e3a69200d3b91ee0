// The encoder inside the CRF tagger of allennlp-models.
(import 'simple_tagger.jsonnet') + {
  model+: { type: 'crf_tagger', label_encoding: 'BIO' },
}
