# For each manifest: the endings of the files that it is for, and a pattern of the text before each tool's version.
pyproject.toml:
  for: &python .py .pyi .pyx .ipynb
  tools: {Python: '^(?:requires-)?python ?= ?["'']'}
setup.cfg: {for: *python, tools: {Python: '^python_requires ?='}}
setup.py: {for: *python, tools: {Python: 'python_requires ?= ?["'']'}}
.python-version: {for: *python, tools: {Python: '^'}}
package.json:
  for: &node .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro
  tools:
    node: '"node": ?"'
    typescript: '"typescript": ?"'
    react: '"react": ?"'
    next: '"next": ?"'
    vue: '"vue": ?"'
    svelte: '"svelte": ?"'
    '@angular/core': '"@angular/core": ?"'
.nvmrc: {for: *node, tools: {node: '^'}}
go.mod: {for: .go, tools: {Go: '^go '}}
Cargo.toml: {for: .rs, tools: {Rust edition: '^edition ?= ?"', Rust: '^rust-version ?= ?"'}}
pom.xml:
  for: &jvm .java .kt .kts .scala .groovy
  tools: {Java: '<(?:java\.version|maven\.compiler\.(?:release|source)|release)>'}
build.gradle:
  for: *jvm
  tools: &gradle {Java: '(?:JavaLanguageVersion\.of\(|JavaVersion\.VERSION_|jvmToolchain\()'}
build.gradle.kts: {for: *jvm, tools: *gradle}
composer.json: {for: .php, tools: {PHP: '"php": ?"'}}
Gemfile:
  for: &ruby .rb .erb .rake
  tools: {Ruby: '^ruby ["'']', Rails: '^gem ["'']rails["''], ["'']'}
.ruby-version: {for: *ruby, tools: {Ruby: '^'}}
mix.exs: {for: .ex .exs, tools: {Elixir: 'elixir: "'}}
pubspec.yaml: {for: .dart, tools: {Dart: '^  sdk: ["'']?'}}
Package.swift: {for: .swift, tools: {Swift: 'swift-tools-version:'}}
CMakeLists.txt: {for: .cc .cpp .cxx .h .hh .hpp, tools: {C++: 'CMAKE_CXX_STANDARD '}}
global.json: {for: .cs .fs .vb .csproj .razor, tools: {.NET SDK: '"version": ?"'}}
