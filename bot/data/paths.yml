# Which files are set aside, and which are code. docs/reading.md lists these; a test keeps the two alike.
lock_files: >-
  .terraform.lock.hcl bun.lock bun.lockb cabal.project.freeze Cargo.lock Cartfile.resolved Chart.lock
  composer.lock conan.lock conda-lock.yml deno.lock flake.lock Gemfile.lock go.sum go.work.sum
  gradle.lockfile mix.lock MODULE.bazel.lock npm-shrinkwrap.json package-lock.json Package.resolved
  packages.lock.json paket.lock pdm.lock Pipfile.lock pixi.lock pnpm-lock.yaml Podfile.lock poetry.lock
  pubspec.lock pylock.toml renv.lock stack.yaml.lock uv.lock yarn.lock
built_endings: .min.js .min.mjs .min.css .js.map .mjs.map .css.map
built_folders: node_modules __pycache__
binary: >-
  .7z .a .aab .aar .ai .apk .arrow .avi .avif .avro .bin .blend .bmp .bz2 .ckpt .class .db .deb .dll .dmg
  .doc .docx .ds_store .dylib .ear .egg .eot .epub .exe .fbx .feather .fig .flac .gguf .gif .glb .gz .h5
  .hdf5 .heic .icns .ico .iso .jar .jpeg .jpg .lib .m4a .mat .mkv .mo .mov .mp3 .mp4 .npy .npz .nupkg .o
  .odp .ods .odt .ogg .onnx .orc .otf .pages .parquet .pb .pcap .pdb .pdf .pickle .pkl .png .ppt .pptx .psd
  .pt .pyc .pyd .rar .rds .rpm .safetensors .sketch .so .sqlite .sqlite3 .tar .tflite .tga .tgz .tif .tiff
  .ttc .ttf .war .wasm .wav .webm .webp .whl .woff .woff2 .xcf .xls .xlsx .xz .zip .zst
data: .csv .dat .geojson .har .json .jsonl .log .ndjson .po .snap .svg .tsv .xliff .xml
# These end like data, but a tool obeys them.
never_data: >-
  androidmanifest.xml build.xml composer.json deno.json devcontainer.json manifest.json package.json
  pom.xml tasks.json tsconfig.json
code: >-
  .astro .bash .c .cc .cjs .clj .cpp .cs .cts .cxx .dart .erl .ex .exs .fs .go .gradle .graphql .groovy .h
  .hpp .hs .java .jl .js .jsx .kt .kts .lua .m .mjs .ml .mm .mts .php .pl .pm .prisma .proto .ps1 .py .pyi
  .pyx .r .rb .rs .scala .sh .sol .sql .svelte .swift .tf .ts .tsx .vb .vue .zig .zsh
