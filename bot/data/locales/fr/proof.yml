"--prove needs the setting proof, with your test command. multimind init --proof guesses it.":
  "--prove demande le réglage proof, avec votre commande de test. multimind init --proof la devine."
"--prove needs the work tree or commits. Apply the diff, and review the work tree.":
  "--prove demande l'arbre de travail ou des commits. Appliquez le diff, puis relisez l'arbre de travail."
"--prove runs code, so it never goes with --pr. Check the branch out, if you trust it.":
  "--prove exécute du code, et ne va donc jamais avec --pr. Extrayez la branche, si vous lui faites confiance."
"--sandbox needs --prove.":
  "--sandbox demande --prove."
"A passing and a failing test are told apart, on the base and on the change.":
  "Un test qui passe et un test qui échoue sont bien distingués, sur la base comme sur la modification."
"A test may hold no invisible character, and nothing that looks like a secret.":
  "Un test ne peut contenir aucun caractère invisible, ni rien qui ressemble à un secret."
"A test that should fail has passed, so the command does not run it. {output}":
  "Un test qui devait échouer a réussi : la commande ne l'exécute donc pas. {output}"
"A test that should pass has failed. Is the project installed? {output}":
  "Un test qui devait réussir a échoué. Le projet est-il installé ? {output}"
"A tested fix, with which it passes:":
  "Un correctif testé, avec lequel il passe :"
"Add this as {path}:":
  "Ajoutez ceci sous {path} :"
"Clean cases":
  "Cas sains"
"Faulty cases":
  "Cas fautifs"
"Give one to three files, of {n} characters in all at most.":
  "Donnez un à trois fichiers, de {n} caractères en tout au plus."
"Hearing of the test of {id}":
  "Examen du test de {id}"
"It was proved on an earlier commit.":
  "Il a été prouvé sur un commit antérieur."
"Its test is running.":
  "Son test est en cours."
"Its test now passes.":
  "Son test passe désormais."
"Its test was inconclusive, so the votes stand.":
  "Son test n'a pas été concluant : les votes demeurent."
"No workflow has the jobs prove and hear. multimind init --proof adds them.":
  "Aucun workflow n'a les jobs prove et hear. multimind init --proof les ajoute."
"Not reproduced: its test passes with this change.":
  "Non reproduit : son test passe avec cette modification."
"Not tested again: {why}.":
  "Non retesté : {why}."
"Not tested: {why}.":
  "Non testé : {why}."
"Proof is off. multimind init --proof sets it up, so that each finding gets a test.":
  "La preuve est désactivée. multimind init --proof la met en place, pour que chaque constat reçoive un test."
"Proof: hearing the test of {id}":
  "Preuve : examen du test de {id}"
"Proof: running the tests":
  "Preuve : exécution des tests"
"Proof: writing the tests":
  "Preuve : écriture des tests"
"Proof: {commands}":
  "Preuve : {commands}"
"Proved, and its test still fails.":
  "Prouvé, et son test échoue toujours."
"Proved: its test fails with this change, and passes with the fix.":
  "Prouvé : son test échoue avec cette modification, et passe avec le correctif."
"Proved: its test passes before this change, and fails with it.":
  "Prouvé : son test passe avant cette modification, et échoue avec elle."
"Testing the findings":
  "Test des constats"
"Tests run only in a sandbox, and bubblewrap does not work here ({problem}). Install the package bubblewrap. On Ubuntu 24.04, also give it an AppArmor profile that allows user namespaces. Elsewhere, name a sandbox of your own with --sandbox COMMAND.":
  "Les tests ne s'exécutent que dans un bac à sable, et bubblewrap ne fonctionne pas ici ({problem}). Installez le paquet bubblewrap. Sur Ubuntu 24.04, donnez-lui aussi un profil AppArmor qui autorise les espaces de noms. Ailleurs, nommez votre propre bac à sable avec --sandbox COMMANDE."
"The command of --sandbox ran no shell ({problem}). It must run its further arguments.":
  "La commande de --sandbox n'a lancé aucun shell ({problem}). Elle doit exécuter les arguments qui la suivent."
"The edits are the fix, and may touch no test.":
  "Les modifications sont le correctif, et ne peuvent toucher aucun test."
"The project could not be copied for the tests: {why}":
  "Le projet n'a pas pu être copié pour les tests : {why}"
"The pull request has moved on, so these results are not used.":
  "La pull request a avancé : ces résultats ne sont pas utilisés."
"The seats have heard it, and voted again.":
  "Les sièges l'ont examiné, et ont revoté."
"The set-up steps of the job prove, and the setting proof, are guesses. Check both, and run multimind doctor --prove.":
  "Les étapes d'installation du job prove et le réglage proof sont devinés. Vérifiez-les, puis lancez multimind doctor --prove."
"The target is one short argument, which does not start with a dash.":
  "La cible est un seul argument court, qui ne commence pas par un tiret."
"The test":
  "Le test"
"The test, ready to commit":
  "Le test, prêt à être commité"
"There is no sample test for this command. Try it with multimind review --prove.":
  "Il n'y a pas de test d'exemple pour cette commande. Essayez-la avec multimind review --prove."
"Waiting for the tests of the findings. If this stalls, comment /multimind.":
  "En attente des tests des constats. Si cela s'éternise, commentez /multimind."
"a program of the setting proof was not found":
  "un programme du réglage proof est introuvable"
"graver points took the places for a test":
  "des points plus graves ont pris les places de test"
"its test named a path that exists already, or lies outside the project":
  "son test nommait un chemin qui existe déjà, ou qui sort du projet"
"its test printed without end":
  "son test écrivait sans fin"
"its test ran past timeout_seconds":
  "son test a dépassé timeout_seconds"
"its test started processes without end":
  "son test lançait des processus sans fin"
"no entry of the setting proof fits its file":
  "aucune entrée du réglage proof ne convient à son fichier"
"no seat wrote a test that can be used, in the time and the budget that were left":
  "aucun siège n'a écrit de test utilisable, dans le temps et le budget qui restaient"
"no test runs on a bot's pull request":
  "aucun test ne s'exécute sur la pull request d'un robot"
"no test runs on the code of a fork":
  "aucun test ne s'exécute sur le code d'un fork"
"put {placeholder}, without quotes, where the test's path goes":
  "mettez {placeholder}, sans guillemets, là où va le chemin du test"
"tests run on a push, and not for a comment":
  "les tests s'exécutent sur un push, et non pour un commentaire"
"the code could not be laid out, for which the checkout needs its whole history":
  "le code n'a pas pu être mis en place, ce qui demande un checkout avec tout son historique"
"the command prepare failed":
  "la commande prepare a échoué"
"the prove job failed, was cancelled or gave nothing":
  "le job prove a échoué, a été annulé ou n'a rien rendu"
"the results were for another commit":
  "les résultats portaient sur un autre commit"
"the run was out of time, or was stopped":
  "l'exécution a manqué de temps, ou a été arrêtée"
"the runner is self-hosted, and the workflow does not declare it single-use":
  "le runner est auto-hébergé, et le workflow ne le déclare pas à usage unique (single-use)"
"the seat found no test that can show it":
  "le siège n'a trouvé aucun test qui puisse le montrer"
"the workflow has no job for it, which multimind init --proof adds":
  "le workflow n'a pas de job pour cela, ce que multimind init --proof ajoute"
"{cases}: a test proved {n} of {total} P0s and P1s.":
  "{cases} : un test a prouvé {n} des {total} P0 et P1."
"{n} proved by a test":
  "{n} prouvés par un test"
"{path} exists already, or is no path inside the project.":
  "{path} existe déjà, ou n'est pas un chemin du projet."
"{workflow} has edits of yours, so it lacks the jobs prove and hear. Commit it, run this again with --force, and put your edits back from git diff.":
  "{workflow} contient vos modifications, et n'a donc pas les jobs prove et hear. Commitez-le, relancez ceci avec --force, puis reprenez vos modifications dans git diff."
"the test runner skipped its test":
  "le lanceur de tests a sauté son test"
"The seats could not hear it, for lack of budget, time or seats, so the votes stand.":
  "Les sièges n'ont pas pu l'examiner, faute de budget, de temps ou de sièges, donc les votes tiennent."
