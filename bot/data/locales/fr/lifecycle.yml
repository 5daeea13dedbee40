"Debates here have cost {spent}, the next would cost about {estimate}, and max_cost_usd is {cap}.":
  "Les débats ont coûté ici {spent}, le prochain coûterait environ {estimate}, et max_cost_usd vaut {cap}."
"Dependabot's runs see only Dependabot secrets. Add the key there, add a skip rule, or comment /multimind.":
  "Les exécutions de Dependabot ne voient que les secrets Dependabot. Ajoutez-y la clé, ajoutez une règle skip, ou commentez /multimind."
"A waiver needs a point's id and a reason for the record: /multimind waive F3 REASON.":
  "Une dérogation demande l'identifiant d'un point et une raison, qui sera consignée : /multimind waive F3 RAISON."
"A comment takes one command, for one point. Write one comment for each.":
  "Un commentaire porte une seule commande, sur un seul point. Écrivez un commentaire pour chacun."
"A challenge needs a point's id and your argument: /multimind challenge F3 ARGUMENT.":
  "Une contestation demande l'identifiant d'un point et votre argument : /multimind challenge F3 ARGUMENT."
"An override needs a reason for the record: /multimind override REASON.":
  "Un passage forcé demande une raison, qui sera consignée : /multimind override RAISON."
"Only people with write access can give commands.":
  "Seules les personnes ayant le droit d'écriture peuvent donner des commandes."
"The run was cancelled.": "L'exécution a été annulée."
"A newer commit arrived, and its own run takes over.":
  "Un commit plus récent est arrivé, et sa propre exécution prend le relais."
"That did not work, so please repeat it. {why}": "Cela n'a pas fonctionné ; merci de recommencer. {why}"
"Not reviewed: give the workflow {permission}, then comment /multimind.":
  "Non relu : donnez {permission} au workflow, puis commentez /multimind."
"The input {name} cannot be {value}. Use one of {choices}.":
  "L'entrée {name} ne peut pas valoir {value}. Utilisez l'une de ces valeurs : {choices}."
"The input config names {path}, which the base branch lacks.":
  "L'entrée config désigne {path}, absent de la branche de base."
"This names no job that has a status here. Write one of: {commands}":
  "Cette commande ne nomme aucun job qui ait un statut ici. Écrivez au choix : {commands}"
"{path} is not a Markdown, reStructuredText or text file of this commit.":
  "{path} n'est pas un fichier Markdown, reStructuredText ou texte de ce commit."
"This command is for another job.": "Cette commande est pour un autre job."
"This pull request is closed. Reopen it first.": "Cette pull request est fermée. Rouvrez-la d'abord."
"This pull request changes no requirement document. Name one: /multimind prd PATH.":
  "Cette pull request ne modifie aucun document d'exigences. Désignez-en un : /multimind prd CHEMIN."
"This pull request changes no code to review. Comment /multimind.":
  "Cette pull request ne modifie aucun code à relire. Commentez /multimind."
"The challenge was not heard, and you may repeat it. {why}":
  "La contestation n'a pas été entendue, et vous pouvez la renouveler. {why}"
"The pull request changed during the challenge. Repeat it if the point is still open.":
  "La pull request a changé pendant la contestation. Renouvelez-la si le point est toujours ouvert."
"The panel cannot sit while the settings are invalid. {why}":
  "Le panel ne peut pas siéger tant que les réglages sont invalides. {why}"
"The pull request is closed, so there is nothing to do.":
  "La pull request est fermée : il n'y a rien à faire."
"No skip rule names a label, so there is nothing to do.":
  "Aucune règle skip ne cite d'étiquette : il n'y a rien à faire."
"The report is in the job summary, as it could not be committed. {why}":
  "Le rapport est dans le résumé du job, car il n'a pas pu être commité. {why}"
"The inline comments could not be updated. {why}":
  "Les commentaires sur les lignes n'ont pas pu être mis à jour. {why}"
"In #{n}: ": "Dans #{n} : "
"Another commit may still show an earlier verdict. {why}":
  "Un autre commit affiche peut-être encore un verdict antérieur. {why}"
"/multimind":
  "/multimind"
"/multimind fix [F3]":
  "/multimind fix [F3]"
"/multimind forget L3":
  "/multimind forget L3"
"/multimind help":
  "/multimind help"
"/multimind lessons":
  "/multimind lessons"
"/multimind review":
  "/multimind review"
"Two Multi-Mind jobs set this status. Give each its own name input, then push again.":
  "Deux jobs Multi-Mind posent ce statut. Donnez à chacun son entrée name, puis poussez de nouveau."
"[Their file]({url}) has them in full.":
  "[Leur fichier]({url}) les donne en entier."
"/multimind unwaive F3 REASON":
  "/multimind unwaive F3 RAISON"
"Name the point, and give a reason for the record: /multimind unwaive F3 REASON.":
  "Nommez le point, et donnez une raison à consigner : /multimind unwaive F3 RAISON."
"There is no command {word}. Did you mean {usage}?":
  "Il n'y a pas de commande {word}. Vouliez-vous dire {usage} ?"
"Undoes a point's waiver, with no model call.":
  "Annule la dérogation d'un point, sans appel de modèle."
"{id} is not waived, so there is nothing to undo.":
  "{id} n'a pas de dérogation, donc il n'y a rien à annuler."
"There is no command {word}. Comment `/multimind ask QUESTION`, or `/multimind help`.":
  "Il n'y a pas de commande {word}. Commentez `/multimind ask QUESTION`, ou `/multimind help`."
