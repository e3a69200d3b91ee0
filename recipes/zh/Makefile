# The Chinese models, step by step. The repository's own Makefile runs this, and README.md explains it.
# Every step writes its result whole or not at all, and the long ones resume after a kill.

WORK := runs/zh
DATA := $(or $(FROM),data/zh-sources)
WORKERS := 1
FIRST_RELEASE := cf4d6bd
RUN := $(BIN)/python -m recipes.zh
export OMP_NUM_THREADS ?= 1
export SSHM_WORK := $(WORK)
export SSHM_WORKERS := $(WORKERS)

.PHONY: ready large student sources
.SECONDARY:

ready: $(WORK)/ready.sshm
	cp $(WORK)/ready.tar.gz sshm_allennlp/models/zh.tar.gz
	cp $(WORK)/ready.sshm runtime/sshm/models/zh.sshm
	$(RUN).evaluate "$(DATA)" zh dev

large: $(WORK)/teacher.sshm
	cp $< models/zh-large/sshm_zh_large/zh-large.sshm
	$(RUN).evaluate "$(DATA)" $< dev

student: $(WORK)/student.sshm
	$(RUN).evaluate "$(DATA)" $< dev

sources:
	$(RUN).sources "$(DATA)" $(if $(FROM),--check)

$(WORK)/train-labels.jsonl: | sources
	$(RUN).corpus "$(DATA)" $(WORK)

$(WORK)/dictionary.txt: | sources
	$(RUN).unlabelled "$(DATA)" $(WORK)

$(WORK)/%.tar.gz: $(WORK)/%/model.tar.gz
	$(BIN)/python -m recipes.common.finish $(<D) $(WORK)/labelled/dev.jsonl $@

$(WORK)/%.sshm: $(WORK)/%.tar.gz $(WORK)/dictionary.txt
	$(BIN)/sshm export $< $@ --sample $(WORK)/sample.txt

# The ready model

$(WORK)/first.sshm:
	mkdir -p $(WORK)/first
	git show $(FIRST_RELEASE):sshm_allennlp/models/zh.tar.gz | tar xz -C $(WORK)/first
	git show $(FIRST_RELEASE):runtime/sshm/models/zh.sshm > $@.part && mv $@.part $@

$(WORK)/swapped.jsonl: $(WORK)/first.sshm $(WORK)/train-labels.jsonl
	$(RUN).labelled $(WORK) $< --workers $(WORKERS)
	$(RUN).continuing $(WORK) $< --workers $(WORKERS)

$(WORK)/real/model.tar.gz: $(WORK)/swapped.jsonl
	$(TRAIN) training_configs/zh_real.jsonnet $(@D)

$(WORK)/ready/model.tar.gz: $(WORK)/real.sshm
	$(RUN).rehearsal $(WORK) $< --workers $(WORKERS)
	$(TRAIN) training_configs/zh.jsonnet $(@D)

# The large model and its student

$(WORK)/teacher/model.tar.gz: $(WORK)/train-labels.jsonl
	$(RUN).labelled $(WORK) zh --workers $(WORKERS)
	$(TRAIN) training_configs/zh_teacher.jsonnet $(@D)

$(WORK)/characters.vec:
	$(RUN).character_vectors $@

$(WORK)/student/model.tar.gz: $(WORK)/train-labels.jsonl $(WORK)/dictionary.txt $(WORK)/characters.vec
	$(RUN).labelled $(WORK) zh --workers $(WORKERS)
	$(RUN).lessons $(WORK) models/zh-large/sshm_zh_large/zh-large.sshm --workers $(WORKERS)
	$(TRAIN) training_configs/zh_student.jsonnet $(@D)
