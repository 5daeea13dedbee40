# What counts as a secret. docs/security.md describes the outcome. Patterns are Python's regular expressions.

# Formats that leave little doubt, by the name that people see. Each pattern starts with a literal, which
# keeps the search fast. A group, if any, is the part to mask.
tokens:
  AWS access key:
    - 'A[KS]IA[A-Z0-9]{16}\b'
  GitHub token:
    - 'gh[pour]_[A-Za-z0-9]{36,}'
    - 'ghs_[\w.-]{35,}[\w-]'
    - 'github_pat_\w{60,}'
  GitLab token:
    - 'glpat-[\w.-]{19,}[\w-]'
  model service key:
    - 'sk-(?:ant|or|proj|svcacct|admin)-[\w-]{32,}'
    - 'sk-[A-Za-z0-9]{32,}'
    - 'gsk_[A-Za-z0-9]{48,}'
    - 'xai-[A-Za-z0-9]{60,}'
  Google API key:
    - 'AIza[\w-]{35,}'
  Google client secret:
    - 'GOCSPX-[\w-]{28,}'
  Slack token:
    - 'xox[abeprs]-\d[\w-]{20,}'
  Slack webhook:
    - 'hooks\.slack\.com/services/T\w{6,12}/B\w{6,12}/(\w{20,})'
  Discord webhook:
    - 'discord(?:app)?\.com/api/webhooks/\d{1,24}/([\w-]{60,})'
  Stripe key:
    - 'sk_live_[A-Za-z0-9]{20,}'
    - 'rk_live_[A-Za-z0-9]{20,}'
  npm token:
    - 'npm_[A-Za-z0-9]{36,}'
  PyPI token:
    - 'pypi-AgE[\w-]{50,}'
  Hugging Face token:
    - 'hf_[A-Za-z]{34}\b'
  SendGrid key:
    - 'SG\.[\w-]{22}\.[\w-]{43}'
  Shopify token:
    - 'shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}'
  DigitalOcean token:
    - 'do[opr]_v1_[0-9a-f]{64}'
  Azure storage key:
    - 'AccountKey=(?!Eby8vdM)([A-Za-z0-9+/]{86}==)'  # not the emulator's
# Masked, but often short-lived or public.
bearers:
  - 'eyJ(?<![\w-]eyJ)[\w-]{10,}+\.eyJ[\w-]{10,}+\.[\w-]{20,}'
  - 'B(?:earer|asic) ([\w.~+/-]{20,}=*)'
# What stands before a key's id in a presigned link, which is meant to be shared.
before_a_public_id: '(?:Credential|AWSAccessKeyId)(?:=|%3D)$'
# What stands before the rest of an integrity hash, where chance can spell the start of a token.
inside_a_hash: '(?:\bsha(?:1|256|384|512)-|\bh1:)[A-Za-z0-9+/]*\Z'

# Values that are not masked: stand-ins, and references to a secret that is kept elsewhere. Case is ignored.
placeholders:
  - 'example|placeholder|change.?(?:me|this|it)|dummy|sample|redacted|replace|insecure|password'
  - 'xxxxx|\*\*\*|\.\.\.|…|000000|123456|abcdef(?:g|12)'
  - '(?<![a-z0-9])(?:your|test|fake|mock|todo|here|secret)(?![a-z0-9])'
  - '^[%<{\[@~]|^\$[\w.:/$-]+$|^\.?\.?/\w+/|\$[({]|\{\w*\}|\{\{|%\(?\w*\)?s$|://'
  - '^(?:vault|ssm|secretsmanager|keyvault|env|file):(?!v\d+:)|^ref\+|^projects/[\w-]+/secrets/'
# Without quotes, these are a type or an expression.
expressions:
  - '[\w.]*(?:Key|Token|Secret|Passw|Cred|[_.](?i:key|token|secret|passw))[\w.]*'
  - '[A-Za-z_]\w{0,11}(?:\.[A-Za-z_]\w{0,11}){2,}'
  - '(?:local|var|data|module|each|self|this|cfg|conf|config|settings|opts|options|args|env)\.[\w.]+'
# Values that are masked, and not put to the seats: public keys, ciphertext, hashes, and names of resources.
fit_to_commit:
  - 'pk[_.]|phc_|eyJ|AIza'
  - 'ENC[\[(]|encrypted:|vault:v\d+:|Ag[A-D]\S{200}|AQICAH'
  - '(?:pbkdf2|bcrypt|argon2|scrypt|sha\d+|md5)\w*[$:]|SCRAM-SHA'
  - 'arn:|(?:[a-z]{2,}-){2,}[a-z0-9]{5,10}$'

# The words of a name that a value is given to.
words:
  sought: passw passphrase pwd _pass secret token key credential
  strong: passw secret api_key apikey api-key access_token accesstoken
  passwords: password passwd passphrase pwd pass secret apikey secretkey
  before_key: api access private secret signing encryption master auth
  before_token: api access auth bot refresh secret private
  after_the_name: base value prod production live
  harmless: >-
    public publishable pub search site anon insecure dev local
    existing pull checksum hashed kms gpg encrypted obscured sealed algolia docsearch
  fixtures: >-
    test tests testing testdata spec fixture fixtures mock mocks fake fakes example examples conftest
    snapshots cassettes dummy cypress stories openapi
  manuals: .md .mdx .markdown .rst .adoc
  markup: .html .htm .css .scss .svg .ipynb .diff .patch .txt
  # Each line of these is a credential, in a syntax of its own.
  every_line_files: .netrc _netrc .pgpass .git-credentials .htpasswd master.key
  # Source in these languages often has a Kubernetes manifest inside it.
  embed_manifests: .sh .bash .zsh .ps1 .tf
  # Android's debug key is the same for everybody, and project templates commit it.
  public_key_stores: debug.keystore
  key_files: .pem .key .p8 .asc .ppk
  # Firebase's keys name a project, and are meant to ship with the app.
  firebase: google-services googleservice-info firebase androidmanifest
  # Algolia's search key is called apiKey, and is meant for the browser.
  site_search: algolia docsearch indexname

# Product code has these words in its names too, so they count only as a whole folder or an ending.
fixture_paths:
  - '(?:^|/)(?:samples?|demos?)/|\.(?:sample|template|demo)(?:\.|$)'
  - '(?<![a-z])e2e(?![a-z])'
# A private key or a guess here is a fixture, but a service's token still blocks: backtest/ is product code.
key_fixture_paths:
  - '(?:^|/)integration/(?:resources|certs?|tls|data)/'
  - '(?<!\bla)(?<!\bcon)(?<!\bat)(?<!\bpro)(?<!\bfas)(?<!\bgrea)tests?/'  # caddytest/, but not latest/
  - '(?:^|/)test(?:utils?|helpers?|certs?|keys?|suites?|cases?|files?|servers?|assets|resources|lib)[^/]*/'

# The rest decides what is hidden because of where it stands. None of it blocks on code's word.

# Paths of files whose job is to hold credentials. Seats see their names, and no values.
credential_files:
  - '(?:^|/)(?:\.env(?:rc|[._-][^/]*)?|[^/]*\.env(?:\.\w+)?|env\.(?:prod\w*|stag\w*|local)|\.flaskenv|\.dev\.vars(?:\.\w+)?)$|(?:^|/)\.envs?/'
  - '\.(?:tfvars|pkrvars|tfstate|publishsettings|kubeconfig|ovpn|nmconnection|keytab|ppk|secrets?)(?:\.json|\.hcl|\.backup)?$'
  - '(?:^|/|\.)(?:npmrc|pypirc|yarnrc(?:\.yml)?|my\.cnf|mylogin\.cnf|dockercfg|dockerconfigjson|s3cfg|boto)$'
  - '(?:^|/)\.?(?:terraformrc|vault[-_]?(?:token|pass\w*)(?:\.txt)?|pg_service\.conf|pgpass\.conf|authinfo|databrickscfg|kubeconfig[^/]*)$'
  - '(?:^|/)\.(?:passwd-s3fs|cvspass|ldaprc|odbc\.ini|e?smtprc|msmtprc|fetchmailrc|tugboat|ftpconfig|ftppass|sentryclirc|smbcredentials|htdigest|remote-sync\.json)$'
  - '(?:^|/)(?:\w*passwd|g?shadow|rclone\.conf|debian\.cnf|wpa_supplicant\.conf|nuget\.config|pip\.(?:conf|ini)|tomcat-users\.xml)$'
  - '(?:^|/)(?:key(?:store)?|signing|local|sentry)\.properties$|(?:^|/)(?:local\.settings|sftp(?:-config)?|logins|kaggle)\.json$'
  - '(?:^|/)(?:filezilla|sitemanager|recentservers|webservers|settings-security)\.xml$|(?:^|/)auth\.(?:toml|conf)$|^auth\.json$'
  - '(?:^|/)\.(?:docker/config\.json|kube/config|m2/settings\.xml|gradle/gradle\.properties|bundle/config|composer/auth\.json|dbt/profiles\.yml)$'
  - '(?:^|/)\.(?:aws|azure|oci|config/(?:gcloud|gh|hub))(?:/(?:config|hosts\.yml|\w*tokens?\w*\.json))?$'
  - '(?:^|/|[._-])(?:secrets?|credentials|creds|passwords)(?:[._-](?:prod\w*|stag\w*|dev\w*|live|local|tfrc))?\.(?:ya?ml|json|toml|ini|cfg|conf|properties|txt|xml|csv|xcconfig)$'
  - '(?:^|/)\.?(?:credentials|secrets)$|(?:^|/)\.?(?:secrets|credentials)/[^/.]+(?:\.(?:txt|json|ya?ml))?$'
  - '(?:^|/)(?:client_secret[^/]*|service[-_]?account[^/]*)\.json$|(?:group|host)_vars/(?:[^/]+/)?vault(?:\.ya?ml)?$'
# These have such a name, and another job.
not_credential_files:
  - '[._-](?:example|sample|template|dist|tpl|schema)(?:\.\w+)?$|(?:^|/)(?:example|sample)\.[^/]+$'
  - '(?:^|/)(?:\.github/workflows|tasks|templates)/[^/]+\.ya?ml$|(?:^|/)(?:Makefile|Dockerfile|BUILD|OWNERS)$|\.md$'
# Programs that hold credentials. Seats see their code, and none of the strings that it assigns.
credential_programs: '(?:^|/)(?:wp-config\.php|app/etc/env\.php|(?:arduino_)?secrets\.h|\.env(?:\.\w+)?\.(?:[cm]?js|ts|py|php|rb|sh)|\.?(?:secrets?|credentials)\.(?:ba|z)?sh)$'
# Programs that hold settings. Like a configuration file, they show no password, however plain.
settings_programs: '(?:config|conf|settings|secrets|credentials|creds|env)(?:[._-][^/]*)?\.\w+$|(?:^|/)(?:config|settings)/|\.(?:sh|bash|zsh|tf|gradle)$'
# Files that are run, although they do not end as source does.
run_as_scripts: '^\.(?:github|circleci)/|(?:^|/)(?:\.gitlab-ci|action\.|Makefile|Dockerfile|Jenkinsfile|package\.json)'
# Here a word such as `password` is a label.
translations: '(?:^|/)(?:locales?|i18n|l10n|lang|translations?|messages|res/values[^/]*)/|(?:messages[^/]*\.properties|\.po|\.resx|\.strings|\.arb)$'
# A name's words, joined by `_`. A password is hidden however plain it is, and a key unless it is plain words.
password_names: '(?:passw(?:or)?d|passphrase|(?:^|_|db)(?:pass|pwd))(?:_(?:value|hash|prod|production|live))?$'
key_names:
  - '(?:^|_)(?:secret|token|auth|apikey)(?:_(?:value|prod|production|live))?$'
  - '(?:api|access|private|secret|signing|encryption|master|auth|app|client|license)_key(?:_(?:base|data|value|prod|production|live))?$'
# Values that say where a credential is kept, or that there is none.
references:
  - 'true|false|yes|no|on|off|null|none|nil|~|'
  - '\$\{[\w.]+\}|(?-i:\$[A-Z_][A-Z0-9_]*)|\$\{\{ *[\w.-]+ *\}\}|<%= *ENV\[.\w+.\] *%>|\[masked[^\]]*\]'
# Outside a file of credentials these stay too: expressions, versions, types and well-known stand-ins.
stand_ins:
  - '.*(?:\$[({]|\{\{|<%|%s|://|\.\.\.).*|[$%<{\[!&*@#(][\w .-]*[%>}\])]?|[.~]*/[\w./-]+|[\w./-]+\.md|[|>][+-]?|[\^~<>=]*v?\d+\.[\w.*-]+|\w+:[\^~*]'
  - '(?:vault|ssm|secretsmanager|keyvault|env|file):.+|projects/[\w-]+/secrets/.+'
  - 'str(?:ing)?|text|required|optional|\d{1,3}|password|pass|secret|postgres|mysql|root|admin|guest|test|example|change.?(?:me|it)|x{3,}|your[\w-]*'
# A password as crypt(3) and its like store it.
password_hashes: '\$(?:2[abxy]|[156y]|apr1|argon2(?:id?|d)|scrypt|pbkdf2[\w-]*|P|H)\$[\w./+=,$-]{22,}'
