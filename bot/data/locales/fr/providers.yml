"Panel: {name}": "Panel : {name}"
"out": "absent"
"not reached": "non joint"
"{model} via {route}": "{model} via {route}"
"Ways to add seats:": "Pour ajouter des sièges :"
"answered": "a répondu"
"configured": "configuré"
"`panel: current` seats its successor, {model}.": "`panel: current` fait siéger son successeur, {model}."
"Its price is unknown. Set seats.{seat}.price to have it estimated.":
  "Son prix est inconnu. Renseignez seats.{seat}.price pour qu'il soit estimé."
"Seats that answered: {working} of {seats}. A debate needs {quorum}.":
  "Sièges ayant répondu : {working} sur {seats}. Un débat en demande {quorum}."
"Seats configured: {working} of {seats}. A debate needs {quorum}.":
  "Sièges configurés : {working} sur {seats}. Un débat en demande {quorum}."
"This model is due to end here on {day}.": "Le retrait de ce modèle est prévu ici le {day}."
"This model was due to end here on {day}, and may be gone.":
  "Le retrait de ce modèle était prévu ici le {day} ; il a peut-être disparu."
"A million tokens cost {input} in and {output} out.":
  "Un million de jetons coûte {input} en entrée et {output} en sortie."
"This check cost {cost}.": "Cette vérification a coûté {cost}."
"No request was made. multimind doctor --call tries each seat with a small one.":
  "Aucune requête n'a été faite. multimind doctor --call en envoie une petite à chaque siège."
"{setting} is not a usable address. Start it with https://, and put no password in it.":
  "{setting} n'est pas une adresse utilisable. Commencez-la par https://, sans y mettre de mot de passe."
"For {seat}, with a subscription: {install}, then {login}":
  "Pour {seat}, avec un abonnement : {install}, puis {login}"
"One key seats all six: {name}, from {page}":
  "Une seule clé fait siéger les six : {name}, à obtenir sur {page}"
"For {seat}: {name}, from {page}": "Pour {seat} : {name}, à obtenir sur {page}"
"For a server of your own: add a seat with route: openai-compatible to the settings.":
  "Pour votre propre serveur : ajoutez aux réglages un siège avec route: openai-compatible."
"For {seat}, with a company licence: {install}, then run {login} and sign in":
  "Pour {seat}, avec une licence d'entreprise : {install}, puis lancez {login} et connectez-vous"
"Save the key as a repository secret, and pass it to the action, as in {example}":
  "Enregistrez la clé comme secret du dépôt et passez-la à l'action, par exemple {example}"
"Put keys in the environment, or in .env.local in the project or your home folder.":
  "Mettez les clés dans l'environnement, ou dans .env.local, dans le projet ou votre dossier personnel."
"Most classic models are being retired: put `panel: current` in .github/multimind.yml.":
  "La plupart des modèles de classic sont en cours de retrait : mettez `panel: current` dans .github/multimind.yml."
"With no key at all: --local fills three seats from a model on this machine.":
  "Sans aucune clé : --local remplit trois sièges avec un modèle sur cette machine."
"--local needs the extra local. In Multi-Mind's folder, run: pip install '.[local]'":
  "--local demande l'extra local. Dans le dossier de Multi-Mind, lancez : pip install '.[local]'"
"{model} could not be loaded ({detail}). Check the name after --local, the network and the free memory.":
  "{model} n'a pas pu être chargé ({detail}). Vérifiez le nom après --local, le réseau et la mémoire libre."
"{model} failed ({detail}). Try a smaller change, or another model.":
  "{model} a échoué ({detail}). Essayez un changement plus petit, ou un autre modèle."
"{path} is ignored, because it is over 1 MB.": "{path} est ignoré, car il dépasse 1 Mo."
"{path} is ignored, because it cannot be read: {cause}.":
  "{path} est ignoré, car il est illisible : {cause}."
"{path} is ignored, because git could not say whether it is tracked. Check that git status works there, or set the keys in the environment.":
  "{path} est ignoré, car git n'a pas pu dire s'il le suit. Vérifiez que git status y fonctionne, ou mettez les clés dans l'environnement."
"Line {line} of {path} is ignored. Write it as NAME=value.":
  "La ligne {line} de {path} est ignorée. Écrivez-la sous la forme NOM=valeur."
"{address} in {path} is ignored, because {key} does not come from that file. Set both in the file, or set the address in the environment.":
  "{address} dans {path} est ignoré, car {key} ne vient pas de ce fichier. Définissez les deux dans le fichier, ou l'adresse dans l'environnement."
"{path} is ignored, because git tracks it. Run git rm --cached .env.local, add it to .gitignore, and replace any key that was pushed.":
  "{path} est ignoré, car git le suit. Lancez git rm --cached .env.local, ajoutez-le à .gitignore et remplacez toute clé déjà poussée."
"{path} sets {name} twice; line {line} is used.":
  "{path} définit {name} deux fois ; la ligne {line} est retenue."
"{service} failed ({detail}). Try again later.": "{service} a échoué ({detail}). Réessayez plus tard."
"{service} did not accept the key. Put a valid one in {variable}.":
  "{service} n'a pas accepté la clé. Mettez-en une valide dans {variable}."
"{service} retired {model} on {day}. {fix}": "{service} a retiré {model} le {day}. {fix}"
"Name another model in seats.{seat}.model.": "Indiquez un autre modèle dans seats.{seat}.model."
"The prompt is too long for {model} ({detail}). Set seats.{seat}.context_tokens to the model's real context, or lower part_tokens.":
  "Le prompt est trop long pour {model} ({detail}). Donnez à seats.{seat}.context_tokens le vrai contexte du modèle, ou baissez part_tokens."
"The connection to {host} failed ({detail}). Check the network and {setting}.":
  "La connexion à {host} a échoué ({detail}). Vérifiez le réseau et {setting}."
"{service} sent something that is not a model's reply. Check {setting}.":
  "{service} a envoyé autre chose que la réponse d'un modèle. Vérifiez {setting}."
"{model} did not finish within {seconds} s. Try again, or raise seats.{seat}.timeout_seconds.":
  "{model} n'a pas terminé en {seconds} s. Réessayez, ou augmentez seats.{seat}.timeout_seconds."
"{service} answered with {other} instead of {model}, so the reply was discarded. Check {setting} and the account's access to the model.":
  "{service} a répondu avec {other} au lieu de {model} ; la réponse a été écartée. Vérifiez {setting} et l'accès du compte à ce modèle."
"{model} refused, or a safety filter blocked it ({detail}). If one file sets it off, list that file under ignore.":
  "{model} a refusé, ou un filtre de sécurité l'a bloqué ({detail}). Si un fichier en est la cause, ajoutez-le à ignore."
"{model} used up its output before the reply was complete. Try again, or lower part_tokens.":
  "{model} a épuisé sa sortie avant la fin de la réponse. Réessayez, ou baissez part_tokens."
"{model} sent an empty reply. Try again later.":
  "{model} a envoyé une réponse vide. Réessayez plus tard."
"The reply from {model} was not the JSON that was asked for ({detail}). Try again, or seat a model that keeps to a JSON schema.":
  "La réponse de {model} n'était pas le JSON demandé ({detail}). Réessayez, ou faites siéger un modèle qui respecte un schéma JSON."
"{service} denied access ({detail}). Check that the account may use {model}.":
  "{service} a refusé l'accès ({detail}). Vérifiez que le compte peut utiliser {model}."
"The {service} account is out of credit or quota ({detail}). Add credit, or raise its limit.":
  "Le compte {service} n'a plus de crédit ou de quota ({detail}). Ajoutez du crédit, ou relevez sa limite."
"{service} is limiting the rate of calls ({detail}). Try later, or lower seats.{seat}.parallel.":
  "{service} limite le rythme des appels ({detail}). Réessayez plus tard, ou baissez seats.{seat}.parallel."
"{service} does not serve {model}; it may be retired ({detail}). {fix}":
  "{service} ne sert pas {model}, peut-être retiré ({detail}). {fix}"
"{host} has no model service at that path (HTTP {status}). Check {setting}.":
  "{host} n'a pas de service de modèles à ce chemin (HTTP {status}). Vérifiez {setting}."
"{service} did not accept the request ({detail}). Check seats.{seat} in the settings.":
  "{service} n'a pas accepté la requête ({detail}). Vérifiez seats.{seat} dans les réglages."
"{service} is not logged in. Run {login} to log in, or set {variable}.":
  "{service} n'est pas connecté. Lancez {login} pour vous connecter, ou définissez {variable}."
"Put `panel: current` in .github/multimind.yml to seat {model}.":
  "Mettez `panel: current` dans .github/multimind.yml pour faire siéger {model}."
"--local {name} is not a model. Give a folder that holds config.json, a .gguf file, or a Hugging Face name: OWNER/REPO, or OWNER/REPO/FILE.gguf.":
  "--local {name} n'est pas un modèle. Donnez un dossier contenant config.json, un fichier .gguf, ou un nom Hugging Face : OWNER/REPO ou OWNER/REPO/FILE.gguf."
"The deadline of {minutes} min passed. Raise deadline_minutes to allow more time.":
  "Le délai de {minutes} min est écoulé. Augmentez deadline_minutes pour laisser plus de temps."
"The next calls would cost about {estimate}, on top of {spent} spent, and max_cost_usd is {cap}. Raise max_cost_usd to go on.":
  "Les prochains appels coûteraient environ {estimate}, en plus de {spent} déjà dépensés, et max_cost_usd vaut {cap}. Augmentez max_cost_usd pour continuer."
"{service} did not run ({detail}). Update it with: npm install -g {package}":
  "{service} ne s'est pas exécuté ({detail}). Mettez-le à jour avec : npm install -g {package}"
"No key. Set {names}.": "Pas de clé. Définissez {names}."
"{variable} is not set. Set it to the server's key.":
  "{variable} n'est pas défini. Donnez-lui la clé du serveur."
"{model} has no {route} route. Remove seats.{seat}.route, or set it to one of: {routes}.":
  "{model} n'a pas de route {route}. Retirez seats.{seat}.route, ou choisissez parmi : {routes}."
"{variable} holds a space, a line break or a character that no key has. Paste the key again.":
  "{variable} contient une espace, un saut de ligne ou un caractère qu'aucune clé ne contient. Collez la clé de nouveau."
"{command} is not on PATH. Install it with: npm install -g {package}":
  "{command} n'est pas dans le PATH. Installez-le avec : npm install -g {package}"
"{one} or {other}": "{one} ou {other}"
"No key. Give the action the input {names}.": "Pas de clé. Donnez à l'action l'entrée {names}."
"No key. Set {names}, or install {command}.": "Pas de clé. Définissez {names}, ou installez {command}."
"The run was stopped by {signal}.": "L'exécution a été arrêtée par {signal}."
"Cautious Architect": "Architecte prudent"
"Perfectionist": "Perfectionniste"
"UX Innovator": "Innovateur UX"
"Provocateur": "Provocateur"
"Frontend Craftsman": "Artisan du frontend"
"Product Thinker": "Penseur produit"
"The {service} balance is too small for the calls in flight ({detail}). Add credit.":
  "Le solde {service} est trop faible pour les appels en cours ({detail}). Ajoutez du crédit."
"Raise that limit in the account's settings.":
  "Relevez ce plafond dans les réglages du compte."
"Raise that limit in the account's settings, or wait until {day}.":
  "Relevez ce plafond dans les réglages du compte, ou attendez le {day}."
"A spending limit on the {service} key, its owner or its workspace is used up ({detail}). {fix}":
  "Un plafond de dépenses de la clé {service}, de son titulaire ou de son espace de travail est atteint ({detail}). {fix}"
"{model} is due to end on {day} ({service}). {fix}":
  "Le retrait de {model} est prévu le {day} ({service}). {fix}"
"{model} was due to end on {day} ({service}), and may go any day. {fix}":
  "Le retrait de {model} était prévu le {day} ({service}) ; il peut disparaître à tout moment. {fix}"
"The reply from {model} broke off before its end. Try again later.":
  "La réponse de {model} s'est interrompue avant la fin. Réessayez plus tard."
"{model} fell silent for {seconds} s in the middle of its reply. Try again later.":
  "{model} s'est tu pendant {seconds} s au milieu de sa réponse. Réessayez plus tard."
"{service} needs to know this key's workspace ({detail}). Set the environment variable {variable} to its id, or use a key made for one workspace.":
  "{service} doit connaître l'espace de travail de cette clé ({detail}). Mettez son identifiant dans la variable d'environnement {variable}, ou utilisez une clé propre à un seul espace."
"OpenRouter has no host for {model} that the account allows and that promises not to collect your data ({detail}). Check the account's privacy settings. {fix}":
  "OpenRouter n'a pour {model} aucun hébergeur que le compte autorise et qui s'engage à ne pas collecter vos données ({detail}). Vérifiez les réglages de confidentialité du compte. {fix}"
"OpenRouter serves {model}, but no host that the account allows takes the request's parameters. Allow more hosts in the account's settings. {fix}":
  "OpenRouter propose {model}, mais aucun hébergeur autorisé par le compte n'accepte les paramètres de la requête. Autorisez-en d'autres dans les réglages du compte. {fix}"
"The certificate of {host} is not trusted ({detail}). If a proxy or your company signs it, set SSL_CERT_FILE to a PEM bundle that holds that authority and the public ones.":
  "Le certificat de {host} n'est pas reconnu ({detail}). Si un proxy ou votre entreprise le signe, indiquez dans SSL_CERT_FILE un fichier PEM qui contient cette autorité et les autorités publiques."
"The connection to {host} through the proxy failed ({detail}). Check {variable}, or add the host to NO_PROXY.":
  "La connexion à {host} par le proxy a échoué ({detail}). Vérifiez {variable}, ou ajoutez cet hôte à NO_PROXY."
"{variable} is not a usable proxy address. Write it as http://HOST:PORT or socks5://HOST:PORT.":
  "{variable} n'est pas une adresse de proxy utilisable. Écrivez http://HOST:PORT ou socks5://HOST:PORT."
"SSL_CERT_DIR names {path}, which is not a folder. Correct it, or unset it.":
  "SSL_CERT_DIR désigne {path}, qui n'est pas un dossier. Corrigez cette variable, ou supprimez-la."
"SSL_CERT_FILE names {path}, which cannot be read as certificates ({detail}). Point it at a PEM bundle, or unset it.":
  "SSL_CERT_FILE désigne {path}, où aucun certificat ne peut être lu ({detail}). Indiquez un fichier PEM, ou supprimez cette variable."
"Calls had to wait. {cause}":
  "Des appels ont dû attendre. {cause}"
"The cost of {seat} includes an estimate for abandoned tries: {n}.":
  "Le coût de {seat} comprend une estimation pour les essais abandonnés : {n}."
"{seconds} s · requests: {calls} · tokens: {input} in, {output} out · cost: {cost}":
  "{seconds} s · requêtes : {calls} · jetons : {input} en entrée, {output} en sortie · coût : {cost}"
"It answered without a look-up, so that step is untested.":
  "Il a répondu sans consulter le dépôt ; cette étape n'est donc pas testée."
