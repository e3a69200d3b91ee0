# The ready model, step by step. `make ready-model` in the repository's root runs this.
# Every step writes its result whole or not at all, and the long ones resume after a kill.

WORK := runs/zh
DATA := $(or $(FROM),data/zh-sources)
PYTHON := $(BIN)/python
export OMP_NUM_THREADS ?= 1

.PHONY: all sources
all: $(WORK)/zh.sshm
	cp $(WORK)/zh.tar.gz sshm_allennlp/models/
	cp $(WORK)/zh.sshm runtime/sshm/models/
	$(PYTHON) -m recipes.zh.evaluate "$(DATA)" zh dev

sources:
	$(PYTHON) -m recipes.zh.sources "$(DATA)" $(if $(FROM),--check)

$(WORK)/train.conllu: | sources
	$(PYTHON) -m recipes.zh.corpus "$(DATA)" $(WORK)

$(WORK)/dictionary.txt: | sources
	$(PYTHON) -m recipes.zh.unlabelled "$(DATA)" $(WORK)

$(WORK)/characters.vec:
	$(PYTHON) -m recipes.zh.character_vectors $@

$(WORK)/teacher.sshm: $(WORK)/train.conllu
	SSHM_TRAIN=$(WORK)/train.conllu SSHM_DEV=$(WORK)/dev.conllu \
		$(TRAIN) training_configs/zh_teacher.jsonnet $(WORK)/teacher
	$(BIN)/sshm export $(WORK)/teacher/model.tar.gz $@

$(WORK)/student.sshm: $(WORK)/teacher.sshm $(WORK)/dictionary.txt $(WORK)/characters.vec
	SSHM_WORK=$(WORK) $(TRAIN) training_configs/zh.jsonnet $(WORK)/student
	$(BIN)/sshm export $(WORK)/student/model.tar.gz $@

$(WORK)/names-teacher.sshm: $(WORK)/train.conllu
	SSHM_TRAIN=$(WORK)/names.conllu SSHM_DEV=$(WORK)/dev.conllu \
		$(TRAIN) training_configs/zh_names_teacher.jsonnet $(WORK)/names-teacher
	$(BIN)/sshm export $(WORK)/names-teacher/model.tar.gz $@

$(WORK)/second.conllu: $(WORK)/student.sshm $(WORK)/names-teacher.sshm
	$(PYTHON) -m recipes.zh.second_round $(WORK)

$(WORK)/zh.tar.gz: $(WORK)/second.conllu
	SSHM_WORK=$(WORK) $(TRAIN) training_configs/zh_second.jsonnet $(WORK)/second
	$(PYTHON) -m recipes.zh.finish $(WORK)/second $(WORK)/dev.conllu $@

$(WORK)/zh.sshm: $(WORK)/zh.tar.gz
	$(BIN)/sshm export $< $@
