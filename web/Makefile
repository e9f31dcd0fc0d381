# web/build runs this from the project's root. `web/build OPTIMIZE=-O1` compiles faster, and `web/build lint` checks.
OPTIMIZE := -O3
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
work := build/web
dist := web/dist

# One attack or exchange at a time: no battles, and no batches with their threads and lanes.
core := cpp/enfilade
sources := $(wildcard cpp/bindings/wasm/*.cpp $(core)/*.cpp $(core)/batch/*.cpp $(core)/dice/*.cpp \
  $(core)/helldorado/*.cpp $(core)/legion/army/*.cpp $(core)/legion/attack/*.cpp \
  $(core)/legion/cards/*.cpp $(core)/legion/pool/*.cpp)
unused := %/batch.cpp %/batches.cpp %/repeated_rows.cpp %/rolls.cpp %/dice/pool.cpp %/matchups.cpp %_avx2.cpp %_avx512.cpp \
  %/column.cpp %/threads.cpp %/recall.cpp $(wildcard $(core)/legion/attack/lane_*)
sources := $(filter-out $(unused),$(sources))
# Only the solvers are optimized in full. The rest takes little of an answer's time, and is smaller at -O1.
solvers := $(core)/dice/% $(core)/helldorado/% $(core)/legion/attack/%
objects := $(patsubst cpp/%.cpp,$(work)/objects$(OPTIMIZE)/%.o,$(filter $(solvers),$(sources))) \
  $(patsubst cpp/%.cpp,$(work)/objects-O1/%.o,$(filter-out $(solvers),$(sources)))

features := -msimd128 -fwasm-exceptions
compile := -std=c++20 -Icpp -DNDEBUG -Wall -Wextra -Wshadow -ffp-contract=off -fno-trapping-math $(features)
# The wasm-opt of this Emscripten package is too old for -O2. A phone can spare the memory that is allowed here.
link := -O1 $(features) -lembind -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web,worker -sFILESYSTEM=0 \
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=256MB -sINITIAL_HEAP=4MB -sSTACK_SIZE=2MB -Wl,--strip-all
# The package comes with this build of libc, which spares compiling a thousand files.
link += -nolibc -lnoexit -lc-debug -ldlmalloc
bundle := esbuild --bundle --minify --format=esm --target=es2022 --log-level=warning

vocabulary := web/package/vocabulary.json
package := $(vocabulary) $(shell find web/package -type f) $(wildcard python/enfilade/cards/data/20*.json)
page := $(shell find web/page -type f)

.PHONY: all lint always
.DELETE_ON_ERROR:
all: $(dist)/enfilade.mjs $(dist)/package.json $(dist)/offline.js

# Reading the standard headers would otherwise be much of each file's time.
headers := $(work)/standard.pch
$(headers): $(work)/emscripten/installed
	printf '#include <%s>\n' algorithm array chrono cmath functional map memory numeric optional ranges span string \
	  unordered_map variant vector > $(work)/standard.hpp
	em++ $(compile) -O1 -fpch-instantiate-templates -x c++-header $(work)/standard.hpp -o $@

$(work)/objects-O1/%.o: cpp/%.cpp | $(headers)
	mkdir -p $(@D)
	em++ $(compile) -O1 -include-pch $(headers) -MMD -MP -c $< -o $@

$(work)/objects-O3/%.o: cpp/%.cpp | $(headers)
	mkdir -p $(@D)
	em++ $(compile) -O3 -include-pch $(headers) -MMD -MP -c $< -o $@

# Rewritten only when the list changes, so that another OPTIMIZE or a removed file links again.
$(work)/objects.txt: always
	echo $(objects) | cmp --silent - $@ || echo $(objects) > $@

$(vocabulary): web/vocabulary.py $(shell find python/enfilade -name '*.py' -o -name '*.toml')
	python3 $< > $@

$(work)/core.mjs: $(objects) $(work)/objects.txt
	embuilder build libnoexit libc-debug libdlmalloc 2> $(work)/embuilder.log || (cat $(work)/embuilder.log && false)
	em++ $(link) $(objects) -o $@

$(dist)/enfilade.mjs: $(work)/core.mjs $(package) pyproject.toml
	$(bundle) web/package/index.ts --alias:enfilade-core=./$< --define:VERSION='"$(VERSION)"' --outfile=$@

$(dist)/package.json: $(package) pyproject.toml
	rm -rf $(dist)/types
	tsc --project web/package
	cp LICENSE $(dist)/
	sed 's/"0.0.0"/"$(VERSION)"/' web/package/package.json > $@

# The service worker carries a digest of the files that it keeps, so that a new build replaces them.
$(dist)/offline.js: $(page) $(dist)/enfilade.mjs
	cp web/page/static/* $(dist)/
	$(bundle) web/page/page.ts web/page/solver.ts web/page/page.css --alias:enfilade=./enfilade.mjs \
	  --external:./enfilade.mjs --outdir=$(dist)
	$(bundle) web/page/offline.ts --format=iife --outfile=$@ --define:DIGEST="\"$$(cd $(dist) && \
	  cat enfilade.mjs page.js solver.js page.css $(notdir $(wildcard web/page/static/*)) | cksum | tr ' ' -)\""

lint: $(dist)/package.json
	cd web && biome ci --colors=off --error-on-warnings
	tsc --project web/page

-include $(objects:.o=.d)
