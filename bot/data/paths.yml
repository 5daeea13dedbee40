# Which files are set aside, which are code, and which are PRDs.
lock_files: >-
  .terraform.lock.hcl bun.lock bun.lockb cabal.project.freeze Cargo.lock Cartfile.resolved Chart.lock
  composer.lock conan.lock conda-lock.yml deno.lock flake.lock Gemfile.lock go.sum go.work.sum
  gradle.lockfile mix.lock MODULE.bazel.lock npm-shrinkwrap.json package-lock.json Package.resolved
  packages.lock.json paket.lock pdm.lock Pipfile.lock pixi.lock pnpm-lock.yaml Podfile.lock poetry.lock
  pubspec.lock pylock.toml renv.lock stack.yaml.lock uv.lock yarn.lock
built_endings: >-
  .min.js .min.mjs .min.css .js.map .mjs.map .cjs.map .css.map .d.ts.map .tsbuildinfo .eslintcache .stylelintcache
built_folders: node_modules __pycache__
# Where bundlers write. Teams keep source there too, so a file also needs a hash in its name and minified text.
bundle_folders: .next .nuxt .output .svelte-kit _app _astro _next _nuxt assets build dist out public static www
binary: >-
  .3gp .7z .a .aab .aac .aar .accdb .ai .aif .aiff .apk .appimage .arrow .avi .avif .avro .bin .bks .blend
  .bmp .br .bz2 .cab .ckpt .class .cpio .cr2 .cur .db .dds .deb .der .dex .dll .dmg .doc .docm .docx .dotx
  .ds_store .duckdb .dwg .dylib .ear .egg .elf .emf .eot .epub .exe .exr .fbx .feather .fig .flac .flv .gem
  .gguf .gif .glb .gpkg .gz .h5 .hdf5 .heic .heif .icc .icns .ico .ipa .iso .jar .jceks .jks .joblib .jp2
  .jpeg .jpg .jxl .kdbx .keras .keystore .ko .ktx .ktx2 .lib .lz4 .lzma .m4a .m4v .mat .mbtiles .mdb .mid
  .midi .mkv .mlmodel .mmdb .mo .mov .mp3 .mp4 .mpeg .mpg .msi .nc .npy .npz .numbers .nupkg .o .odg .odp .ods
  .odt .ogg .ogv .onnx .opus .orc .otf .p12 .pages .parquet .pb .pcap .pcapng .pdb .pdf .pfx .pickle .pkl .png
  .ppt .pptm .pptx .psd .pt .pyc .pyd .qcow2 .rar .rdata .rds .rpm .safetensors .shp .shx .sketch .snk .so
  .sqfs .sqlite .sqlite3 .squashfs .swf .tar .tbz2 .tflite .tfrecord .tga .tgz .tif .tiff .ttc .ttf .txz .usdz
  .vsdx .vsix .war .wasm .wav .webm .webp .whl .wma .wmf .wmv .woff .woff2 .xcf .xls .xlsb .xlsm .xlsx .xpi
  .xz .zip .zst
# Of those, the ones that are fetched to be searched for secrets: key stores, and what keeps strings uncompressed.
searched_binary: >-
  .bks .class .db .der .duckdb .jceks .jks .keystore .p12 .pfx .pickle .pkl .pyc .snk .sqlite .sqlite3 .tar
# Text under these names is read: Python runs a .pth file, and a .key file may hold a private key.
often_binary: >-
  .cer .crl .crt .dbf .gpg .idx .img .key .model .obj .p7b .pack .plist .ply .pth .raw .res .sig .stl
data: .csv .dat .geojson .har .json .jsonl .log .ndjson .po .snap .svg .tsv .xliff .xml
# These end like data, but a tool obeys them.
never_data: >-
  androidmanifest.xml build.xml composer.json deno.json devcontainer.json manifest.json package.json
  pom.xml tasks.json tsconfig.json
code: >-
  .astro .bash .c .cc .cjs .clj .cpp .cs .cts .cxx .dart .erl .ex .exs .fs .go .gradle .graphql .groovy .h
  .hpp .hs .java .jl .js .jsx .kt .kts .lua .m .mjs .ml .mm .mts .php .pl .pm .prisma .proto .ps1 .psm1 .py
  .pyi .pyx .r .rb .rs .scala .sh .sol .sql .svelte .swift .tf .ts .tsx .vb .vue .zig .zsh
# What a PRD is called, in a file's name or as a folder's, without accents or anything between the words.
prd_titles: >-
  productrequirement productrequirements cahierdescharges cahierdecharges cahiersdescharges expressiondebesoin
  expressiondebesoins expressiondesbesoins expressiondubesoin exigencesproduit specificationfonctionnelle
  specificationsfonctionnelles lastenheft pflichtenheft
# Where spec-kit, Kiro and OpenSpec keep requirements.
prd_layouts: >-
  **/specs/[0-9][0-9][0-9]*-*/spec.md **/.kiro/specs/*/**/{requirements,bugfix}.md
  **/openspec/changes/*/proposal.md **/openspec/changes/*/specs/**/spec.md **/openspec/specs/**/spec.md
never_prd: >-
  {template,templates,tmpl,issue_template}/ **/openspec/changes/archive/ **/.kiro/steering/
  .{claude,cursor,github,bmad-core,codex,gemini,windsurf,opencode,roo,clinerules}/ _bmad/
  {skill,agents,claude,gemini,contributing,license}.{md,txt}
  *.{prompt,agent,instructions,chatmode}.md *runbook*.{md,rst,adoc,txt} tasks-*.* {create,generate,write}-prd.*
  {requirements,constraints,cmakelists,robots}*.txt
# Under these folders, and in the name of a .txt file, "prd" is production, or a command that writes PRDs.
operations: >-
  acl agents allowed allowlist ansible argocd blacklist blocklist certs cfg charts ci cidrs cluster clusters
  commands conf config configs configuration configurations denylist deploy deployment deployments deploys
  devops docker env environment environments environnements envs etc firewall fixtures flux gitops group_vars
  helm hosts iac infra infrastructure inventories inventory ip ips k8s keys kubernetes kustomize manifests
  nginx ops overlays pipelines playbooks prompts pulumi rules runbooks secrets skills stacks stages terraform
  terragrunt tf values vars whitelist workflows
documentation: >-
  _bmad-output .taskmaster doc docs documentation documents planning planning-artifacts product produit spec
  specifications specs tasks wiki
# A PDF or Word file in such a folder may be the export of a PRD just above it.
export_folders: build dist docx export exports out output pdf pdfs
# The names of a document that lists the shards of a PRD.
indexes: _index index readme sommaire summary toc
archives: _archive _archived archive archived archives deprecated obsolete superseded
# Source in which # starts a comment.
hash_comments: .bash .ex .jl .pl .pm .py .pyi .pyx .r .rb .sh .tf .zsh
