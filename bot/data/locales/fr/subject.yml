"Some files at hand differ from the diff, so of those the seats saw only the changed lines.":
  "Certains fichiers disponibles diffèrent du diff : pour ceux-là, les sièges n'ont vu que les lignes modifiées."
"{range} holds no commit. Put the older end first, as in main..topic.":
  "{range} ne contient aucun commit. Mettez d'abord la borne la plus ancienne, comme dans main..topic."
"{name} holds a series of patches, and a later one may mend an earlier one. Review them as one change: multimind review {range}. If this clone lacks the commits, apply the patches first.":
  "{name} contient une série de patchs, dont l'un peut corriger un précédent. Relisez-les comme un seul changement : multimind review {range}. Si ce clone n'a pas ces commits, appliquez d'abord les patchs."
"{name} is a cover letter. Name the patch, or the range of commits.":
  "{name} est une lettre de présentation. Indiquez le patch, ou la plage de commits."
"git knows no branch or commit {ref}. Check the name, or fetch it.":
  "git ne connaît ni branche ni commit {ref}. Vérifiez le nom, ou récupérez-le avec git fetch."
"This clone lacks the commit before {ref}. Run git fetch --unshallow.":
  "Ce clone n'a pas le commit qui précède {ref}. Lancez git fetch --unshallow."
"git {command} failed: {problem}": "git {command} a échoué : {problem}"
"{ref} shares no commit with this branch. In a shallow clone, run git fetch --unshallow.":
  "{ref} n'a aucun commit en commun avec cette branche. Dans un clone superficiel, lancez git fetch --unshallow."
"A git filter with = in its name cannot be turned off. Name a diff file instead.":
  "Un filtre git dont le nom contient = ne peut pas être désactivé. Indiquez plutôt un fichier de diff."
"git is not installed. Install it, or name a diff file to review.":
  "git n'est pas installé. Installez-le, ou indiquez un fichier de diff à relire."
"The rest of the repository could not be read, so the seats saw only the changed lines.":
  "Le reste du dépôt n'a pas pu être lu : les sièges n'ont vu que les lignes modifiées."
"The repository could not be downloaded, so the seats could read single files but not search.":
  "Le dépôt n'a pas pu être téléchargé : les sièges ont pu lire des fichiers un à un, mais pas y chercher."
"The repository is too large to search whole for definitions and callers.":
  "Le dépôt est trop grand pour y chercher partout les définitions et les appelants."
"{folder} is not in a git repository. Run this in one, or name a diff file.":
  "{folder} n'est pas dans un dépôt git. Lancez la commande dans un dépôt, ou indiquez un fichier de diff."
"This repository has no commit yet. Commit once, or name a diff file.":
  "Ce dépôt n'a pas encore de commit. Faites-en un, ou indiquez un fichier de diff."
"No default branch was found. Name the one to compare with: --base REF.":
  "Aucune branche par défaut n'a été trouvée. Indiquez celle à laquelle comparer : --base REF."
"the header at line {line} names no file": "l'en-tête de la ligne {line} ne nomme aucun fichier"
"the file at line {line} has a header but no hunk":
  "le fichier de la ligne {line} a un en-tête mais aucun bloc"
"the paths at line {line} cannot be told apart":
  "les chemins de la ligne {line} ne peuvent pas être distingués"
"line {line} lies beyond the length that its hunk declares":
  "la ligne {line} dépasse la longueur que déclare son bloc"
"line {line} is not a hunk header such as @@ -1,4 +1,5 @@":
  "la ligne {line} n'est pas un en-tête de bloc comme @@ -1,4 +1,5 @@"
"the hunk at line {line} marks no line as changed, as with --word-diff":
  "le bloc de la ligne {line} ne marque aucune ligne comme modifiée, comme avec --word-diff"
"the hunk at line {line} is cut short, or is not as long as it declares":
  "le bloc de la ligne {line} est tronqué, ou n'a pas la longueur qu'il déclare"
"{name} is over {size} MB. Leave data files out of the diff, or review it in pieces.":
  "{name} dépasse {size} Mo. Retirez les fichiers de données du diff, ou relisez-le par morceaux."
"{name} is not a unified diff: it names no changed file. Make one with git diff or diff -u.":
  "{name} n'est pas un diff unifié : il ne nomme aucun fichier modifié. Produisez-en un avec git diff ou diff -u."
"the hunk at line {line} has no file header above it":
  "le bloc de la ligne {line} n'a pas d'en-tête de fichier"
"line {line} is a submodule's log; add --submodule=short":
  "la ligne {line} est le journal d'un sous-module ; ajoutez --submodule=short"
"line {line} names a file without its text; add -N to diff -ru":
  "la ligne {line} nomme un fichier sans son texte ; ajoutez -N à diff -ru"
"line {line} announces a change without showing it":
  "la ligne {line} annonce un changement sans le montrer"
"{name}: {problem}. Write the diff again with git diff, and leave it unedited.":
  "{name} : {problem}. Refaites le diff avec git diff, sans le retoucher."
"line {line} starts a merge's combined diff, which has no one base":
  "la ligne {line} commence le diff combiné d'une fusion, qui n'a pas de base unique"
"private key": "clé privée"
"password or key": "mot de passe ou clé"
"password in an address": "mot de passe dans une adresse"
"Google API key": "clé d'API Google"
"AWS access key": "clé d'accès AWS"
"GitHub token": "jeton GitHub"
"GitLab token": "jeton GitLab"
"model service key": "clé d'un service de modèles"
"Google client secret": "secret client Google"
"Slack token": "jeton Slack"
"Slack webhook": "webhook Slack"
"Discord webhook": "webhook Discord"
"Stripe key": "clé Stripe"
"npm token": "jeton npm"
"PyPI token": "jeton PyPI"
"Hugging Face token": "jeton Hugging Face"
"SendGrid key": "clé SendGrid"
"Shopify token": "jeton Shopify"
"DigitalOcean token": "jeton DigitalOcean"
"Azure storage key": "clé de stockage Azure"
"access token": "jeton d'accès"
"the change is over {lines} lines or {size} MB; split it, or list generated files under ignore":
  "le changement dépasse {lines} lignes ou {size} Mo ; découpez-le, ou ajoutez les fichiers générés à ignore"
"a PRD in PDF or Word cannot be read; commit it as Markdown or plain text":
  "un PRD en PDF ou Word est illisible ; commitez-le en Markdown ou en texte brut"
"binary content under a name that is not a known binary type; if meant, list it under ignore":
  "contenu binaire sous un nom qui n'est pas d'un type binaire connu ; si c'est voulu, ajoutez-le à ignore"
"its text is too large, or could not be had": "son texte est trop volumineux, ou n'a pas pu être obtenu"
"a git filter may encrypt it, so only its staged form is read; run git add on it":
  "un filtre git le chiffre peut-être, donc seule sa forme indexée est lue ; lancez git add dessus"
"its text is in Git LFS; commit the text itself, or list it under ignore":
  "son texte est dans Git LFS ; commitez le texte lui-même, ou listez-le sous ignore"
"only its changed passages were read; the whole document could not be had":
  "seuls ses passages modifiés ont été lus ; le document entier n'a pas pu être obtenu"
"no text file of that name could be read": "aucun fichier texte de ce nom n'a pu être lu"
"it was asked for, but the ignore setting keeps it from every model":
  "il a été demandé, mais le réglage ignore le cache à tous les modèles"
"renamed, with no change to its text": "renommé, sans changement de texte"
"generated or vendored, says .gitattributes": "généré ou tiers, selon .gitattributes"
"matches the ignore setting": "correspond au réglage ignore"
"debate report": "rapport de débat"
"lock file": "fichier de verrouillage"
"minified, built or installed file": "fichier minifié, construit ou installé"
"binary file": "fichier binaire"
"git stores it encrypted": "git le stocke chiffré"
"submodule: review what changed inside it in its own repository":
  "sous-module : relisez ses changements dans son propre dépôt"
"moved out of an ignored path, so no model may see it":
  "sorti d'un chemin ignoré : aucun modèle ne peut le voir"
"its content is in Git LFS": "son contenu est dans Git LFS"
"data file with over {size} kB of changes": "fichier de données avec plus de {size} ko de changements"
"{path} is a PDF. Export it as Markdown or plain text.":
  "{path} est un PDF. Exportez-le en Markdown ou en texte brut."
"{path} is a Word or other office file. Save it as Markdown or plain text.":
  "{path} est un fichier Word ou bureautique. Enregistrez-le en Markdown ou en texte brut."
"{path} is over {size} MB. Take out embedded images, or split it.":
  "{path} dépasse {size} Mo. Retirez les images intégrées, ou découpez-le."
"{path} is not text. Give a Markdown, reStructuredText or plain text file.":
  "{path} n'est pas du texte. Donnez un fichier Markdown, reStructuredText ou texte brut."
"{path} is empty. Write the requirements in it first.":
  "{path} est vide. Écrivez-y d'abord les exigences."
"renamed, and the repository could not be searched for what still names it":
  "renommé, et le dépôt n'a pas pu être fouillé pour savoir ce qui le nomme encore"
"git could not fetch the code from GitHub ({problem}). Try again.":
  "git n'a pas pu récupérer le code sur GitHub ({problem}). Réessayez."
"GitHub no longer has a commit that this run needs. Run this again.":
  "GitHub n'a plus un commit dont cette exécution a besoin. Relancez."
"The code could not be fetched from GitHub in time. Try again, or raise deadline_minutes.":
  "Le code n'a pas pu être récupéré à temps sur GitHub. Réessayez, ou augmentez deadline_minutes."
"GitHub finds no commit that the pull request shares with {base}. Rebase it, or run this again.":
  "GitHub ne trouve aucun commit commun à la pull request et à {base}. Rebasez-la, ou relancez."
"an export of {path}": "export de {path}"
"only its checkboxes changed": "seules ses cases à cocher ont changé"
"{name} holds no Markdown, reStructuredText, AsciiDoc or text file. Name a file instead.":
  "{name} ne contient aucun fichier Markdown, reStructuredText, AsciiDoc ou texte. Indiquez plutôt un fichier."
"{name} is read as {paths}.": "Pour {name}, les fichiers lus sont {paths}."
