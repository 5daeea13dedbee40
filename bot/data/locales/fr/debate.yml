"At least three seats": "Au moins trois sièges"
"Five rounds": "Cinq manches"
"Every critique recorded": "Toutes les critiques consignées"
"Frictions identified": "Frictions repérées"
"Debates held": "Débats tenus"
"Consensus identified": "Consensus établi"
"Divergences recorded": "Divergences consignées"
"Actions listed": "Actions listées"
"Report written": "Rapport écrit"
"Fewer than three seats voted on {ids}.": "Moins de trois sièges ont voté sur {ids}."
"Only the votes of seats that dropped out keep {ids} from P0.":
  "Seuls les votes de sièges sortis du débat empêchent de classer {ids} en P0."
"The last rounds were cut short, and the verdict stands. {why}":
  "Les dernières manches ont été écourtées, et le verdict est maintenu. {why}"
"A debate needs three seats to the end of round 3, and this one had {n}.":
  "Un débat demande trois sièges jusqu'à la fin de la manche 3, et celui-ci en avait {n}."
"No seat would argue {ids} in round 3.": "Aucun siège n'a voulu débattre de {ids} à la manche 3."
"The debate was stopped.": "Le débat a été arrêté."
"A debate needs three seats. Configured: {n}.": "Un débat demande trois sièges. Configurés : {n}."
"The debate met only {n} of its 9 checks.": "Le débat n'a satisfait que {n} de ses 9 contrôles."
"No seat could write the summary, and the verdict stands.":
  "Aucun siège n'a pu rédiger la synthèse, et le verdict est maintenu."
"Secret added: {kind}": "Secret ajouté : {kind}"
"{n} more secrets added; the report lists them":
  "{n} autres secrets ajoutés ; le rapport en donne la liste"
"If it is real, revoke it, and read the new one from the environment.":
  "S'il est réel, révoquez-le et lisez le nouveau depuis l'environnement."
"Anybody who can read the repository or its history can use it.":
  "Quiconque peut lire le dépôt ou son historique peut s'en servir."
"It may be a fixture, an example or a public value, so it does not block.":
  "C'est peut-être une donnée de test, un exemple ou une valeur publique ; il ne bloque donc pas."
"The gate had not seen commit {sha} when you wrote. Look at that commit, then comment /multimind, or repeat your command once it has a gate status.":
  "La barrière n'avait pas vu le commit {sha} quand vous avez écrit. Examinez ce commit, puis commentez /multimind, ou répétez votre commande quand il aura un statut."
"There is no point {id} here, and no open blocker.":
  "Il n'y a ici ni point {id} ni point bloquant ouvert."
"{id} is already waived.": "{id} a déjà une dérogation."
"{id} is already closed, so it needs no waiver.": "{id} est déjà clos et n'a pas besoin de dérogation."
"{id} has a new place since you wrote. Look at it, then waive again.":
  "{id} a un nouvel emplacement depuis votre commentaire. Examinez-le, puis renouvelez la dérogation."
"{name} is no point's id, and no file that the panel could not read. Write /multimind waive F3 REASON, or the file's whole path in the id's place.":
  "{name} n'est ni l'identifiant d'un point ni un fichier que le panel n'a pas pu lire. Écrivez /multimind waive F3 RAISON, ou le chemin complet du fichier à la place de l'identifiant."
"The comment holds every blocker. Waive one by its id.":
  "Le commentaire contient tous les points bloquants. Dérogez à l'un d'eux par son identifiant."
"This commit has a valid debate, so there is nothing to override. To lift a blocker, use /multimind waive with its id and a reason.":
  "Ce commit a un débat valide : il n'y a rien à forcer. Pour lever un point bloquant, utilisez /multimind waive avec son identifiant et une raison."
"The panel cannot see what {id} is about. If it is harmless, waive it.":
  "Le panel ne peut pas voir ce dont parle {id}. Si c'est sans danger, accordez une dérogation."
"{id} is already closed, so there is nothing to challenge.":
  "{id} est déjà clos : il n'y a rien à contester."
"{id} has had no full debate on this code. Comment /multimind first.":
  "{id} n'a pas eu de débat complet sur ce code. Commentez d'abord /multimind."
"{id} was already challenged on this code. Push a fix, or waive it with a reason.":
  "{id} a déjà été contesté sur ce code. Poussez un correctif, ou accordez une dérogation motivée."
"The comment does not hold {id}. To accept all the blockers that only the report lists, comment /multimind waive overflow REASON.":
  "Le commentaire ne contient pas {id}. Pour accepter tous les points bloquants que seul le rapport énumère, commentez /multimind waive overflow RAISON."
"There is no point {id} here. The open blockers are {ids}.":
  "Il n'y a pas de point {id} ici. Les points bloquants ouverts sont {ids}."
"The record of this pull request's blockers is lost. Comment /multimind first.":
  "Le registre des points bloquants de cette pull request est perdu. Commentez d'abord /multimind."
"A job cannot have the name {name}. Use up to 20 letters, digits, - or _, other than gate.":
  "Un job ne peut pas s'appeler {name}. Utilisez au plus 20 lettres, chiffres, - ou _, et pas gate."
"If it is public, list {hash} under allow_secrets.values in the base's settings.": "S'il est public, listez {hash} sous allow_secrets.values dans les réglages de la base."
"Code only guesses so from its name and its look, which does not block. The seats were told of it.": "Le code le suppose seulement d'après son nom et son aspect, ce qui ne bloque pas. Les sièges en ont été informés."
"The panel upheld none of the findings that it voted on.":
  "Le panel n'a retenu aucun des constats soumis à son vote."
"The seats found no defect in what they read.":
  "Les sièges n'ont trouvé aucun défaut dans ce qu'ils ont lu."
"This change is small, so only {seats} read it (effort: auto).":
  "Ce changement est petit, donc seuls {seats} l'ont lu (effort: auto)."
"This debate adds no point. The earlier ones that are listed as open still stand.":
  "Ce débat n'ajoute aucun point. Les points antérieurs donnés comme ouverts tiennent toujours."
