"A run for a fork has no keys and cannot write. To have this pull request debated, somebody with write access comments `/multimind` in its conversation.":
  "Une exécution pour un fork n'a pas de clés et ne peut pas écrire. Pour lancer le débat, une personne ayant le droit d'écriture commente `/multimind` dans la conversation."
"There is no GitHub token. Leave the input github-token out, or give it one.":
  "Il n'y a pas de jeton GitHub. Omettez l'entrée github-token, ou donnez-lui un jeton."
"This event asks nothing of Multi-Mind.": "Cet événement ne demande rien à Multi-Mind."
"Stopped.": "Arrêté."
"--local took {name} as its model. Put --local after the file.":
  "--local a pris {name} pour son modèle. Placez --local après le fichier."
"That is over max_cost_usd, {cap}, so the debate would not start.":
  "Cela dépasse max_cost_usd, {cap} : le débat ne commencerait pas."
"The estimate supposes an OpenRouter key.": "L'estimation suppose une clé OpenRouter."
"Near max_cost_usd the seats stop looking things up, and at it the debate stops.":
  "À l'approche de max_cost_usd, les sièges cessent de consulter le dépôt ; à ce plafond, le débat s'arrête."
"The result is saved. To draft from it later:":
  "Le résultat est enregistré. Pour rédiger la suite plus tard :"
"The patch is saved, and is neither tested nor applied. Read it, then:":
  "Le correctif est enregistré, ni testé ni appliqué. Lisez-le, puis :"
"Architecture note: {path}": "Note d'architecture : {path}"
"No seat is configured. multimind doctor shows how to add one.":
  "Aucun siège n'est configuré. multimind doctor montre comment en ajouter un."
"{id} is left out: {path} does not hold its code.":
  "{id} est laissé de côté : {path} ne contient pas son code."
"Drafting cost {cost}.": "La rédaction a coûté {cost}."
"Case {id} has a defect with no place, so a model must match the findings to it. Name one with --judge SEAT or --judge MODEL, or give each defect its place with at.":
  "Le cas {id} a un défaut sans emplacement : un modèle doit donc y associer les constats. Nommez-en un avec --judge SIÈGE ou --judge MODÈLE, ou donnez à chaque défaut son emplacement avec at."
"Labels: {labels}.": "Annotations : {labels}."
"This run cost {cost}. The debates are in {folder}.":
  "Cette exécution a coûté {cost}. Les débats sont dans {folder}."
"--limit needs a number of at least 1.": "--limit demande un nombre d'au moins 1."
"Give either files of cases or --from-git, not both.":
  "Donnez soit des fichiers de cas, soit --from-git, pas les deux."
"--grep needs --from-git.": "--grep demande --from-git."
"--reversed needs --from-git.": "--reversed demande --from-git."
"--recorded needs a file of recorded findings.": "--recorded demande un fichier de constats enregistrés."
"--judge-all needs --judge SEAT or --judge MODEL.":
  "--judge-all demande --judge SIÈGE ou --judge MODÈLE."
"{seat} matches the defects that have no place. Name another judge with --judge.":
  "{seat} rapproche les défauts sans emplacement. Nommez un autre juge avec --judge."
"No case within --limit has a recorded review. Raise it.":
  "Aucun cas retenu par --limit n'a de revue enregistrée. Augmentez cette limite."
"Cases to run: {left} of {total}. Estimate: {calls} calls, {sent} tokens in, {received} out, cost {cost}.":
  "Cas à traiter : {left} sur {total}. Estimation : {calls} appels, {sent} jetons en entrée, {received} en sortie, coût {cost}."
"Reading {n} pull request…": "Lecture de {n} pull request…"
"Reading {n} pull requests…": "Lecture de {n} pull requests…"
"To go on, run the same command again: it does only the cases that are not scored.":
  "Pour continuer, relancez la même commande : elle ne traite que les cas non notés."
"No price is known for {seats}: that cost is outside the total and max_cost_usd.":
  "Aucun prix n'est connu pour {seats} : ce coût reste hors du total et de max_cost_usd."
"That is over max_cost_usd, {cap}, so a run stops before the last case. Raise it, or run the same command again to go on.":
  "Cela dépasse max_cost_usd, {cap} : une exécution s'arrête donc avant le dernier cas. Augmentez-le, ou relancez la même commande pour continuer."
"The saved debates are of another panel, other settings or other prompts, and are not used.":
  "Les débats enregistrés viennent d'un autre panel, d'autres réglages ou d'autres consignes, et ne sont pas utilisés."
"taken from commit messages and git blame, unchecked":
  "tirées des messages des commits et de git blame, non vérifiées"
"Searching {n} commit…": "Recherche dans {n} commit…"
"Searching {n} commits…": "Recherche dans {n} commits…"
"taken from commit subjects, unchecked; reversed fixes flatter a reviewer":
  "tirées des titres des commits, non vérifiées ; les correctifs inversés avantagent le relecteur"
"To drop or reword a case, edit {path} and give it to multimind eval.":
  "Pour retirer ou reformuler un cas, modifiez {path} et donnez-le à multimind eval."
"no known defect": "aucun défaut connu"
"No fix leads to the commit that caused its bug, so fixes are reversed instead.":
  "Aucun correctif ne mène au commit qui a causé son bogue : les correctifs sont donc inversés."
"That debate ran on this machine, with {model}. Add --local and that model.":
  "Ce débat a eu lieu sur cette machine, avec {model}. Ajoutez --local et ce modèle."
"That debate was incomplete, so there is nothing to draft from. Run it again.":
  "Ce débat est incomplet : il n'y a rien à en tirer. Relancez-le."
"That debate left nothing for a patch to fix.": "Ce débat ne laisse rien qu'un correctif puisse régler."
"Draft a patch and the architecture note? [y]es, [N]o, [p]ause:":
  "Rédiger un correctif et la note d'architecture ? [o]ui, [N]on, [p]ause :"
"Draft the architecture note? [y]es, [N]o, [p]ause:":
  "Rédiger la note d'architecture ? [o]ui, [N]on, [p]ause :"
"Draft a patch for these points? It will not be applied. [y]es, [N]o, [p]ause:":
  "Rédiger un correctif pour ces points ? Il ne sera pas appliqué. [o]ui, [N]on, [p]ause :"
"{path} cannot be written: {cause}. {kept} Check the free space and the permissions there, or choose another place with {flag}.":
  "Impossible d'écrire {path} : {cause}. {kept} Vérifiez l'espace libre et les droits à cet endroit, ou choisissez-en un autre avec {flag}."
"Standard output cannot be written: {cause}. {kept} Check the program or the file that receives it.":
  "Impossible d'écrire sur la sortie standard : {cause}. {kept} Vérifiez le programme ou le fichier qui la reçoit."
"Its text is in {copy}.": "Son texte est dans {copy}."
"Its text is shown above.": "Son texte est affiché ci-dessus."
"{folder} is not a folder that can be written to. Choose another with {flag}.":
  "{folder} n'est pas un dossier où l'on peut écrire. Choisissez-en un autre avec {flag}."
"{name} is a folder. Name a file.": "{name} est un dossier. Indiquez un fichier."
"{name} exists and is not JSON, so --json will not replace it.":
  "{name} existe et n'est pas du JSON : --json ne le remplacera pas."
"{name} is read-only. Choose another file with --json.":
  "{name} est en lecture seule. Choisissez un autre fichier avec --json."
"{name} is over {size} MB. Split it.": "{name} dépasse {size} Mo. Découpez-le."
"There is no file {name}. Check its name and your folder.":
  "Le fichier {name} n'existe pas. Vérifiez son nom et votre dossier."
"{name} cannot be read: {cause}.": "Impossible de lire {name} : {cause}."
"There is no file {name}, and git knows no such commit. Check the name, or fetch it.":
  "Il n'y a pas de fichier {name}, et git ne connaît pas ce commit. Vérifiez le nom, ou récupérez-le."
"The base, {ref}, is this branch itself, so nothing was compared. Name another with --base REF, or review the last commit: multimind review HEAD.":
  "La base, {ref}, est cette branche elle-même : rien n'a été comparé. Nommez-en une autre avec --base REF, ou relisez le dernier commit : multimind review HEAD."
"work tree of {branch}": "copie de travail de {branch}"
"standard input": "entrée standard"
"{name} is empty. If it should not be, check what wrote it.":
  "{name} est vide. Si ce n'est pas voulu, vérifiez ce qui l'a produit."
"Two of these files have the same name. Run this from a folder that holds both.":
  "Deux de ces fichiers portent le même nom. Lancez la commande depuis un dossier qui contient les deux."
"git stores {path} encrypted, so it goes to no model. To debate it anyway, pipe it to multimind prd -.":
  "git stocke {path} chiffré, donc aucun modèle ne le reçoit. Pour en débattre malgré tout, passez-le par un tube à multimind prd -."
"The base, {ref}, is this branch itself, so only uncommitted changes are read.":
  "La base, {ref}, est cette branche elle-même : seuls les changements non commités sont lus."
"Multi-Mind met a fault of its own ({kind}). Run it again with MULTIMIND_DEBUG=1, and report what it shows.":
  "Multi-Mind a rencontré une erreur interne ({kind}). Relancez-le avec MULTIMIND_DEBUG=1 et signalez ce qu'il affiche."
"${amount}": "{amount} $"
"unknown": "inconnu"
"This debate would cost about {estimate}, and max_cost_usd is {cap}. Raise it, or split the change.":
  "Ce débat coûterait environ {estimate}, et max_cost_usd vaut {cap}. Augmentez-le, ou découpez le changement."
"To stay within max_cost_usd, the seats get no first look and no look-ups.":
  "Pour respecter max_cost_usd, les sièges n'ont ni premier aperçu ni consultation du dépôt."
"To stay within max_cost_usd, the seats get no look-ups.":
  "Pour respecter max_cost_usd, les sièges ne consultent pas le dépôt."
"Of untracked files, only source code and PRDs are read. Not read: {paths}. To have one read, run git add -N FILE.":
  "Parmi les fichiers non suivis, seuls le code source et les PRD sont lus. Non lus : {paths}. Pour en faire lire un, lancez git add -N FICHIER."
"untracked, and neither source code nor a PRD: git add -N FILE has it read":
  "non suivi, et ni code source ni PRD : git add -N FICHIER le fait lire"
"--json would write over {name}. To read it, put it before --json. Or else name a new file.":
  "--json écraserait {name}. Pour le lire, placez-le avant --json. Sinon, nommez un nouveau fichier."
"--path {name} lies outside this project.":
  "--path {name} est hors de ce projet."
"--path {name} matches no changed file. Check its name and your folder.":
  "--path {name} ne désigne aucun fichier modifié. Vérifiez son nom et votre dossier."
"--since keeps the --path and the --mode of {name}. Leave them out.":
  "--since garde le --path et le --mode de {name}. Retirez-les."
"--staged reads what you have staged here, so it takes no diff and no --pr.":
  "--staged lit ce que vous avez indexé ici, et ne prend donc ni diff ni --pr."
"A merge is unfinished. Resolve its conflicts, and stage them.":
  "Une fusion est inachevée. Résolvez ses conflits, et indexez-les."
"No branch is checked out. Name the pull request with --pr OWNER/REPO#N.":
  "Aucune branche n'est extraite. Nommez la pull request avec --pr OWNER/REPO#N."
"No point is open.":
  "Aucun point n'est ouvert."
"No remote here is on GitHub. Name the pull request with --pr OWNER/REPO#N.":
  "Aucun dépôt distant n'est sur GitHub. Nommez la pull request avec --pr OWNER/REPO#N."
"Nothing is new to the seats, so none is asked.":
  "Rien n'est nouveau pour les sièges, donc aucun n'est interrogé."
"Nothing is staged. Run git add first, or leave out --staged.":
  "Rien n'est indexé. Lancez d'abord git add, ou retirez --staged."
"The branch {branch} has no pull request. Name one with --pr OWNER/REPO#N, or give a saved result.":
  "La branche {branch} n'a pas de pull request. Nommez-en une avec --pr OWNER/REPO#N, ou donnez un résultat enregistré."
"The change that {name} reviewed is not checked out. Check it out, or name it as you did then.":
  "Le changement relu dans {name} n'est pas extrait ici. Extrayez-le, ou nommez-le comme la première fois."
"The comment had no room for {n} more, which are in the report.":
  "Le commentaire manquait de place pour {n} de plus, qui sont dans le rapport."
"The latest commit has had no debate, so these points may be out of date.":
  "Le dernier commit n'a pas eu de débat, donc ces points sont peut-être périmés."
"Waived, and left out: {ids}.":
  "Levés par dérogation, et omis : {ids}."
"outside --path":
  "hors de --path"
"staged changes of {branch}":
  "changements indexés de {branch}"
"{name} has a debate already, which multimind findings --pr {name} prints for free. This one is new: it knows no waiver, and its ids are not the comment's.":
  "{name} a déjà un débat, que multimind findings --pr {name} affiche sans frais. Celui-ci est nouveau : il ignore les dérogations, et ses identifiants ne sont pas ceux du commentaire."
"{name} has no debate on record. Comment /multimind there, or add --name for a named job.":
  "{name} n'a aucun débat enregistré. Commentez-y /multimind, ou ajoutez --name pour un job nommé."
"{name} is from an earlier version, and does not say what the seats read. Review once without --since, and with --json.":
  "{name} vient d'une version antérieure, et ne dit pas ce que les sièges ont lu. Relisez une fois sans --since, et avec --json."
"Nothing is left of the change that {name} reviewed. Bring it back, or leave out --since.":
  "Il ne reste rien du changement relu dans {name}. Rétablissez-le, ou retirez --since."
"{name} was made with --{flag}, which decides where your code may go. Give that flag again.":
  "{name} a été produit avec --{flag}, qui décide où votre code peut aller. Redonnez cette option."
"The estimate would replace {name}. Give --json another file.":
  "L'estimation remplacerait {name}. Donnez un autre fichier à --json."
