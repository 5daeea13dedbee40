"write {pattern} with forward slashes": "écrivez {pattern} avec des barres obliques /"
"use a language tag such as en, fr or pt-BR": "utilisez un code de langue comme en, fr ou pt-BR"
"name a variable that starts with MULTIMIND_, so that no other secret can be sent":
  "nommez une variable commençant par MULTIMIND_, afin qu'aucun autre secret ne puisse être envoyé"
"use an address such as https://llm.example.com/v1, with no password in it":
  "utilisez une adresse comme https://llm.example.com/v1, sans mot de passe"
"a seat's name is up to 32 letters, digits, - or _, and starts with a letter":
  "le nom d'un siège compte au plus 32 lettres, chiffres, - ou _, et commence par une lettre"
"{pattern} is not a valid path pattern": "{pattern} n'est pas un motif de chemin valide"
"an empty rule would skip everything; give authors, labels, base, head or paths":
  "une règle vide sauterait tout ; donnez authors, labels, base, head ou paths"
"route: openai-compatible needs base_url and model": "route: openai-compatible demande base_url et model"
"base_url and key_env need route: openai-compatible":
  "base_url et key_env demandent route: openai-compatible"
"seats.{name} is not one of {known}. A seat of your own needs model, and route: openai-compatible or openrouter":
  "seats.{name} ne fait pas partie de {known}. Un siège à vous demande model, et route: openai-compatible ou openrouter"
"{key} cannot be {value}. Use {wanted}.": "{key} ne peut pas valoir {value}. Utilisez {wanted}."
"the file is over {size} kB; is it the settings file?":
  "le fichier dépasse {size} ko ; est-ce bien le fichier de réglages ?"
"one of {choices}": "l'une des valeurs {choices}"
"a number above {bound}": "un nombre supérieur à {bound}"
"a number of at least {bound}": "un nombre d'au moins {bound}"
"a number of at most {bound}": "un nombre d'au plus {bound}"
"true or false": "true ou false"
"a whole number, in digits only": "un nombre entier, en chiffres seulement"
"a plain number such as 20 or 7.5": "un nombre simple comme 20 ou 7.5"
"a list, each item after a dash": "une liste, chaque élément après un tiret"
"some text": "du texte"
"lines of key: value": "des lignes clé: valeur"
"line {line} starts a second document; remove the --- above it.":
  "la ligne {line} commence un second document ; retirez le --- qui la précède."
"a backslash escape is not valid YAML. Put the value in single quotes.":
  "un échappement par barre oblique inverse n'est pas du YAML valide. Mettez la valeur entre apostrophes droites."
"the values are nested too deeply, or an alias holds itself.":
  "les valeurs sont trop imbriquées, ou un alias se contient lui-même."
"line {line} is not valid YAML ({problem}). Indent with spaces, and put quotes around a value that starts with * or holds a colon.":
  "la ligne {line} n'est pas du YAML valide ({problem}). Indentez avec des espaces, et mettez entre guillemets une valeur qui commence par * ou contient un deux-points."
"the file holds over {n} values; remove repeated aliases.":
  "le fichier contient plus de {n} valeurs ; retirez les alias répétés."
"line {line} has a value that starts with !; put quotes around it.":
  "la ligne {line} a une valeur qui commence par ! ; mettez-la entre guillemets."
"line {line} has curly quotes; type straight ones.":
  "la ligne {line} a des guillemets typographiques ; tapez des guillemets droits."
"{key} is not a setting. The nearest one is {nearest}.":
  "{key} n'est pas un réglage. Le plus proche est {nearest}."
"{key}: {problem}.": "{key} : {problem}."
"{problem}.": "{problem}."
"{key} is missing; add it.": "{key} manque ; ajoutez-le."
"write the settings as lines of key: value, such as panel: current.":
  "écrivez les réglages en lignes clé: valeur, comme panel: current."
"line {line} sets {key} a second time; keep one.":
  "la ligne {line} définit {key} une seconde fois ; n'en gardez qu'une."
"name a folder inside the repository, such as .github/debates": "nommez un dossier du dépôt, comme .github/debates"
"the file expands to over {size} kB; remove repeated aliases.":
  "une fois développé, le fichier dépasse {size} ko ; retirez les alias répétés."
