SHELL := bash
.SHELLFLAGS := -o pipefail -ec
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.NOTPARALLEL:

# The default FFmpeg needs glibc 2.35, so older systems get the portable profile.
PORTABLE ?= $(shell getconf GNU_LIBC_VERSION 2>/dev/null | awk -F '[ .]' '$$3 < 35 { print 1 }')
PROFILE := $(if $(filter-out 0,$(PORTABLE)),portable,default)
MVN := mvn -B -ntp $(patsubst %,-P%,$(filter portable,$(PROFILE)))
APP := target/fewclicks
FEWCLICKS := $(APP)/bin/fewclicks
WEB := src/main/web
NPM := npm --prefix $(WEB) --loglevel error
HAS_NODE = $(shell command -v npm >/dev/null && node -p 'parseInt(process.versions.node) >= 26 ? 1 : ""' 2>/dev/null)
EXPERIMENTS := $(patsubst experiments/%.yaml,%,$(wildcard experiments/*.yaml))

# These values reach the recipes through the environment, so neither make nor the shell expands them.
override DATA := $(value DATA)
override SET := $(value SET)
override OUT := $(value OUT)
override BENCH := $(value BENCH)
override ONLY := $(value ONLY)
override IDT := $(value IDT)
override PREFIX := $(value PREFIX)
export DATA SET OUT BENCH ONLY IDT PREFIX
RUN = set -f; sets=; for pair in $$SET; do sets="$$sets --set=$$pair"; done; \
	$(FEWCLICKS) run $${DATA:+--data="$$DATA"} $${OUT:+--out="$$OUT"} $(if $(PDF),--pdf) $$sets

.PHONY: help build program page lint-page test-page results stored-results figures report test test-suite test-quick lint golden test-real test-pretrained test-slurm test-tools test-portable format bench bench-peers profile clean \
	dist install uninstall $(EXPERIMENTS)

help:
	@echo 'make EXPERIMENT [DATA=dir] [SET="key=value ..."] [OUT=dir] [PDF=1]'
	@echo '                 run one experiment, on the synthetic demo set unless DATA is given'
	@echo 'make results     run every experiment'
	@echo 'make stored-results DATA=dir [ONLY=regex]'
	@echo '                 make the runs of results/plan.txt, with the data sets under DATA'
	@echo 'make figures     redraw every experiment from its stored results; run those that have none or changed'
	@echo 'make report      write all results as one page, report.html'
	@echo 'make build       build $(FEWCLICKS); its labeling page needs Node.js 26'
	@echo 'make dist [PORTABLE=1]'
	@echo '                 pack an archive for this platform into target; a portable one also runs on glibc 2.34'
	@echo 'make install [PREFIX=dir]'
	@echo '                 install it with shell completion, under ~/.local by default; make uninstall removes it'
	@echo 'make test-quick  run the tests that are not tagged "slow"'
	@echo 'make test        run lint and test-suite in parallel'
	@echo 'make lint        check the format, run Error Prone and NullAway'
	@echo 'make test-suite [FORKS=2]'
	@echo '                 run all tests that need no network and no data set'
	@echo 'make lint-page   check the format of the labeling page, run Biome and tsc'
	@echo 'make test-page [CHROMIUM=program]'
	@echo '                 run the tests of the labeling page in headless Chromium'
	@echo 'make test-real DATA=dir'
	@echo '                 run the tests that need real data sets'
	@echo 'make test-pretrained'
	@echo '                 download the pretrained models, and run the tests that need them'
	@echo 'make test-slurm  start a one-node Slurm cluster, and run the tests that need it'
	@echo 'make test-tools [LABEL_STUDIO=environment DATUMARO=environment]'
	@echo '                 check written files with Label Studio and Datumaro, installed under target/ by default'
	@echo 'make test-portable'
	@echo '                 run the video and native library tests with the FFmpeg of PORTABLE=1'
	@echo 'make golden [ONLY=regex]'
	@echo '                 rewrite the stored outputs of the golden tests'
	@echo 'make format      format the sources'
	@echo 'make bench [BENCH=name]'
	@echo '                 time kernels, jobs and whole commands; docs/performance.md has the names'
	@echo 'make bench-peers [BENCH=job] [IDT=program] [DATA=dir]'
	@echo '                 time jobs beside VLFeat, LIBLINEAR, NumPy, transformers and the original trajectories'
	@echo 'make profile BENCH=name'
	@echo '                 show where a job or a kernel spends its time'
	@echo 'make clean       delete the build'
	@echo
	@echo 'Experiments: $(sort $(EXPERIMENTS))' | fold -s -w 100

build: program $(if $(HAS_NODE),page)
	@$(if $(HAS_NODE),,echo 'Node.js 26 was not found, so this build lacks the page of "fewclicks label".' >&2)

# Everything but the labeling page, so that experiments need no Node.js.
program: $(APP)/lib/fewclicks.jar $(FEWCLICKS) $(APP)/experiments $(APP)/lib/quick.jsa

page: $(APP)/lib/page/index.html

$(WEB)/node_modules/.package-lock.json: $(WEB)/package.json $(WEB)/package-lock.json
	@$(if $(HAS_NODE),,echo 'The labeling page needs Node.js 26 and npm.' >&2; exit 1)
	@$(NPM) ci --ignore-scripts --no-audit --no-fund >&2

$(APP)/lib/page/index.html: $(WEB)/node_modules/.package-lock.json $(shell find $(WEB)/{page,public,index.html,vite.config.ts})
	@$(NPM) run build -- --logLevel warn >&2

# Changing the profile replaces this file, which triggers a rebuild.
target/$(PROFILE).profile:
	@mkdir -p $(@D) && rm -f target/*.profile && touch $@

# Directories are prerequisites too, so that deleting a source triggers a rebuild.
$(APP)/lib/fewclicks.jar: pom.xml target/$(PROFILE).profile $(shell find src/main/java src/main/resources)
	@echo 'Building fewclicks' >&2
	@rm -f $(@D)/*.jar
	@$(MVN) -q -Dmaven.test.skip=true package >&2
	@touch $@

$(FEWCLICKS): src/main/sh/fewclicks src/main/sh/jvm.options
	@mkdir -p $(@D) $(APP)/lib && cp src/main/sh/jvm.options $(APP)/lib && install -m 755 $< $@

$(APP)/experiments: $(wildcard experiments experiments/*.yaml)
	@rm -rf $@ && mkdir -p $@ $(if $(EXPERIMENTS),&& cp experiments/*.yaml $@)

# A class data sharing archive of the classes that help and list load.
$(APP)/lib/quick.jsa: $(APP)/lib/fewclicks.jar $(FEWCLICKS) | $(APP)/experiments
	@rm -f $@
	@JAVA_OPTS=-XX:DumpLoadedClassList=target/quick.classes $(FEWCLICKS) list >/dev/null 2>&1 || true
	@JAVA_OPTS='-Xshare:dump -XX:SharedClassListFile=target/quick.classes' $(FEWCLICKS) list >/dev/null 2>&1 || true

$(APP)/completion/fewclicks: $(APP)/lib/fewclicks.jar $(FEWCLICKS) $(APP)/experiments
	@mkdir -p $(@D) && $(FEWCLICKS) generate-completion > $@

$(APP)/install: src/main/sh/install
	@mkdir -p $(@D) && install -m 755 $< $@

PACKAGE := $(APP)/completion/fewclicks $(APP)/install

dist: program page $(PACKAGE)
	@name=$$($(FEWCLICKS) --version | tr ' ' -); archive=target/$$name-$$(uname -sm | tr 'A-Z ' a-z-).tar.gz; \
	rm -rf target/dist && mkdir -p target/dist/$$name; \
	cp -R $(APP)/{bin,lib,experiments,completion,install} LICENSE docs $(wildcard README.md CHANGELOG.md CONTRIBUTING.md) target/dist/$$name; \
	rm target/dist/$$name/lib/quick.jsa; \
	tar -C target/dist -cf - $$name | gzip -1 > target/dist/archive; \
	mv target/dist/archive $$archive && rm -r target/dist && echo $$archive

install: build $(PACKAGE)
	@$(APP)/install "$$PREFIX"

uninstall:
	@src/main/sh/install --remove "$$PREFIX"

$(EXPERIMENTS): program
	@$(RUN) $@

results: program
	@$(RUN) $(sort $(EXPERIMENTS))

stored-results: program
	@test -d "$$DATA" || { echo 'usage: make stored-results DATA=dir [ONLY=regex]' >&2; exit 2; }
	@root=$$DATA; grep '^[a-z]' results/plan.txt | grep -E -e "$$ONLY" | while read -r dataset name SET; do \
		[ "$$dataset" = demo ] && DATA= || DATA=$$root/$$dataset; \
		$(RUN) "$$name" </dev/null; \
	done

figures: program
	@$(RUN) --reuse $(sort $(EXPERIMENTS))

report: program
	@$(FEWCLICKS) report $${OUT:+--out="$$OUT"}

# javac always warns about the Vector API, which rules out -Werror. So any warning about a source file fails here,
# and the classes are deleted first, since javac warns only about the files that it compiles.
lint:
	@rm -rf target/lint/classes target/lint/test-classes && mkdir -p target
	@$(MVN) -Plint spotless:check test-compile > target/lint.log || { cat target/lint.log; exit 1; }
	@! grep -E -A3 '^\[WARNING\] .*\.java:' target/lint.log || { echo 'Fix the warnings above.' >&2; exit 1; }

# The number of JVMs that share the test classes.
FORKS ?= 2

# lint has its own build directory, so it runs beside the tests.
test:
	@printf '%s\n' lint test-suite | xargs -n 1 -P 2 $(MAKE) --no-print-directory

test-suite:
	$(MVN) -DforkCount=$(FORKS) test surefire:test@vectors-256 surefire:test@vectors-128

test-quick:
	$(MVN) -DforkCount=$(FORKS) -Pquick test

golden:
	$(MVN) test -Dtest=GoldenTest -Dfewclicks.golden=rewrite -Dfewclicks.only="$$ONLY"

test-real:
	@test -d "$$DATA" || { echo 'usage: make test-real DATA=dir' >&2; exit 2; }
	FEWCLICKS_DATA=$$(cd "$$DATA" && pwd) $(MVN) -Preal test

test-pretrained:
	$(MVN) -Ppretrained test

lint-page: $(WEB)/node_modules/.package-lock.json
	$(NPM) run lint

test-page: program page
	$(NPM) test

test-slurm:
	src/test/sh/with-slurm $(MVN) -Pslurm test

test-tools:
	src/test/sh/with-tools $(MVN) -Ptools test

test-portable:
	$(MVN) -Pportable test -Dtest='org.fewclicks.video.*Test,NativeLibraryTest'

format: $(if $(HAS_NODE),$(WEB)/node_modules/.package-lock.json)
	$(MVN) -q spotless:apply
	$(if $(HAS_NODE),$(NPM) run format)

bench: build
bench-peers: target/peers/vlfeat target/peers/liblinear
bench bench-peers profile: target/bench/classpath
	@"$${JAVA_HOME:+$$JAVA_HOME/bin/}java" @src/main/sh/jvm.options \
		-cp "target/bench/classes:target/bench/test-classes:$$(cat target/bench/classpath)" \
		org.fewclicks.bench.BenchmarkMain $@

target/bench/classpath: pom.xml $(shell find src/main/java src/main/resources src/test/java src/jmh/java)
	@$(MVN) -q -Pbench test-compile dependency:build-classpath -Dmdep.outputFile=$@ >&2
	@touch $@

target/peers/vlfeat: LDLIBS = -lvl -lm
target/peers/liblinear: LDLIBS = -llinear
target/peers/%: src/jmh/peers/%.c src/jmh/peers/driver.h
	@mkdir -p $(@D)
	$(CC) -O3 -march=native $< -o $@ $(LDLIBS)

clean:
	rm -rf target
