"{address} is not a pull request. Write OWNER/REPO#N, or its URL.":
  "{address} n'est pas une pull request. Écrivez OWNER/REPO#N, ou son URL."
"{host} is not the GitHub that is set up. For GitHub Enterprise, set GITHUB_SERVER_URL and GITHUB_API_URL.":
  "{host} n'est pas le GitHub configuré. Pour GitHub Enterprise, définissez GITHUB_SERVER_URL et GITHUB_API_URL."
"GITHUB_SERVER_URL names a server of your own. Set GITHUB_API_URL for it too.":
  "GITHUB_SERVER_URL désigne votre propre serveur. Définissez aussi GITHUB_API_URL."
"GitHub's rate limit for this token is used up. Try again later.":
  "La limite de requêtes de GitHub est atteinte pour ce jeton. Réessayez plus tard."
"The GitHub token holds a space or a stray character. Paste it again.":
  "Le jeton GitHub contient une espace ou un caractère parasite. Collez-le de nouveau."
"GITHUB_API_URL must be an address such as https://api.github.com.":
  "GITHUB_API_URL doit être une adresse comme https://api.github.com."
"GitHub answered {status}. Try again.": "GitHub a répondu {status}. Réessayez."
"GitHub did not answer at {url} ({cause}). Try again.":
  "GitHub n'a pas répondu à l'adresse {url} ({cause}). Réessayez."
"GitHub does not accept the token. Check github-token, or GITHUB_TOKEN.":
  "GitHub n'accepte pas le jeton. Vérifiez github-token ou GITHUB_TOKEN."
"GitHub refused the token. It needs the permission {permission}.":
  "GitHub a refusé le jeton. Il lui faut la permission {permission}."
"GitHub answered {status}: {message}": "GitHub a répondu {status} : {message}"
"The pull request changed while it was being read or debated. Run this again.":
  "La pull request a changé pendant sa lecture ou son débat. Relancez."
"Multi-Mind does not run on {name} events. Use the triggers that multimind init writes.":
  "Multi-Mind ne s'exécute pas sur les événements {name}. Utilisez les déclencheurs qu'écrit multimind init."
"multimind action runs inside GitHub Actions. On your machine, use multimind review.":
  "multimind action s'exécute dans GitHub Actions. Sur votre machine, utilisez multimind review."
"The {name} event in GITHUB_EVENT_PATH cannot be read ({cause}). Run the job again.":
  "L'événement {name} de GITHUB_EVENT_PATH est illisible ({cause}). Relancez le job."
"The issues that this pull request closes were not read. {problem}":
  "Les tickets que ferme cette pull request n'ont pas été lus. {problem}"
"GitHub has no pull request {name}#{number} that this token can see. Check the name; a private repository needs GITHUB_TOKEN.":
  "GitHub n'a pas de pull request {name}#{number} visible avec ce jeton. Vérifiez le nom ; un dépôt privé demande GITHUB_TOKEN."
"{name} cannot be written: {cause}. Check the runner's disk.":
  "Impossible d'écrire {name} : {cause}. Vérifiez le disque de l'exécuteur."
"Other runs kept changing the branch {branch}. Try again.":
  "D'autres exécutions n'ont cessé de modifier la branche {branch}. Réessayez."
"The branch {branch} takes no commit from the bot ({why}). Exempt it from your rulesets and branch protection, or name another branch with the input report-branch.":
  "La branche {branch} n'accepte aucun commit du bot ({why}). Exemptez-la de vos ensembles de règles et de la protection de branche, ou nommez une autre branche avec l'entrée report-branch."
"git cannot have a branch {branch} beside the branch {other}. Rename that one, or name another branch with the input report-branch.":
  "git ne peut pas avoir une branche {branch} à côté de la branche {other}. Renommez celle-ci, ou nommez une autre branche avec l'entrée report-branch."
"The report goes to {branch}, as a commit here might hide another check. {why}":
  "Le rapport va sur {branch}, car un commit ici pourrait masquer une autre vérification. {why}"
"This report has moved to the branch {branch}.":
  "Ce rapport a été déplacé sur la branche {branch}."
"GitHub does not show {name}. A private repository needs GITHUB_TOKEN.":
  "GitHub ne montre pas {name}. Un dépôt privé demande GITHUB_TOKEN."
