"A pull request runs its own copy of the workflow, so anybody who can write could get round the gate. To make that take a review, require code owners' approval and add to {file}:":
  "Une pull request exécute sa propre copie du workflow : quiconque peut écrire pourrait contourner la barrière. Pour que cela passe par une revue, exigez l'accord des responsables du code et ajoutez à {file} :"
"--action takes OWNER/REPO@REF, such as acme/multi-mind@v0, not “{value}”.":
  "--action attend OWNER/REPO@REF, par exemple acme/multi-mind@v0, et non « {value} »."
"What is left for you:": "Ce qu'il vous reste à faire :"
"Replaced {name}.": "{name} remplacé."
"Wrote {name}.": "{name} écrit."
"Get a key at {page}, and add it as the Actions secret {secret}: gh secret set {secret}":
  "Obtenez une clé sur {page} et ajoutez-la comme secret d'Actions {secret} : gh secret set {secret}"
"Commit these files on a branch and open a pull request. It gets the first debate. /multimind comments work once it is merged.":
  "Commitez ces fichiers sur une branche et ouvrez une pull request. Elle aura le premier débat. Les commentaires /multimind fonctionnent une fois qu'elle est fusionnée."
"No file here counts as a PRD. By default one has “prd” in its name, such as docs/checkout-prd.md, or is in a prd/ folder. prd_paths in the settings names others.":
  "Aucun fichier ici ne compte comme PRD. Par défaut, un PRD a « prd » dans son nom, comme docs/checkout-prd.md, ou se trouve dans un dossier prd/. Le réglage prd_paths en désigne d'autres."
"These files count as PRDs, and prd_paths in the settings changes which:":
  "Ces fichiers comptent comme PRD ; le réglage prd_paths modifie cette liste :"
"{name} is up to date.": "{name} est à jour."
"Kept {name} as it is. --force replaces it.": "{name} est conservé tel quel. --force le remplace."
"{name} cannot be written: {cause}.": "Impossible d'écrire {name} : {cause}."
"This folder is not a git repository. Move what was written to the top of one.":
  "Ce dossier n'est pas un dépôt git. Déplacez ce qui a été écrit à la racine d'un dépôt."
"In {workflow}, replace {placeholder} with the repository that holds your copy of Multi-Mind. Until then the workflow cannot run. --action OWNER/REPO@REF writes it for you.":
  "Dans {workflow}, remplacez {placeholder} par le dépôt qui contient votre copie de Multi-Mind. D'ici là, le workflow ne peut pas s'exécuter. --action OWNER/REPO@REF l'écrit pour vous."
"In Claude Code, /multi-mind now runs the same debate.":
  "Dans Claude Code, /multi-mind lance désormais le même débat."
"and {n} more file": "et {n} autre fichier"
"and {n} more files": "et {n} autres fichiers"
"No remote names a host, so the workflow is for github.com. For GitHub Enterprise Server, set GITHUB_SERVER_URL and run this again with --force.":
  "Aucun dépôt distant ne nomme d'hôte : le workflow est donc pour github.com. Pour GitHub Enterprise Server, définissez GITHUB_SERVER_URL et relancez avec --force."
"{host} is taken for GitHub Enterprise Server. It needs a self-hosted Linux runner with Docker, and the action must be on that server or allowed through GitHub Connect. If the host is wrong, set GITHUB_SERVER_URL and run this again with --force.":
  "{host} est pris pour un GitHub Enterprise Server. Il lui faut un exécuteur Linux auto-hébergé avec Docker, et l'action doit être sur ce serveur ou autorisée par GitHub Connect. Si l'hôte est faux, définissez GITHUB_SERVER_URL et relancez avec --force."
"{workflow} has the key `queue`, so that server will not run it. --force replaces it.":
  "{workflow} contient la clé `queue` : ce serveur ne l'exécutera pas. --force le remplace."
"After a week or two, run `multimind stats`. It shows the cost, and what would have been blocked.":
  "Après une semaine ou deux, lancez `multimind stats`. Vous y verrez le coût, et ce qui aurait été bloqué."
"Reports land in {folder}/, on the branch multimind/reports. Commands for this job start with {command}.":
  "Les rapports vont dans {folder}/, sur la branche multimind/reports. Les commandes de ce job commencent par {command}."
"Reports land in {folder}/, on the branch multimind/reports. Once the gate passes, the report goes to the pull request's own branch, if every finding is fixed, multimind/gate is the only check and nobody has approved. The input `report` chooses one for good.":
  "Les rapports vont dans {folder}/, sur la branche multimind/reports. Une fois la barrière franchie, le rapport va sur la branche de la pull request, si chaque constat est corrigé, que multimind/gate est la seule vérification et que personne n'a approuvé. L'entrée `report` fixe ce choix."
"Under `fail_on: never` it only advises. When you trust it, write `fail_on: p0` in {settings}, and require the status check {context} in the branch's protection or ruleset. Do not require the job.":
  "Avec `fail_on: never`, il ne fait que conseiller. Quand vous lui ferez confiance, écrivez `fail_on: p0` dans {settings}, et exigez le statut {context} dans la protection ou les règles de la branche. N'exigez pas le job."
