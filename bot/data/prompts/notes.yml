# Sentences that go into a prompt only when they apply.
part: " This is part $n of $total; other calls read the rest. Report nothing as missing that another listed file or part may hold."
changed_only: " The panel has read the other listed files before; you see those that changed since."
narrowed: " A file that opens with the hunk “since the last debate” was read before: that hunk lists what is new, and the others show it in place. Look for what the new lines break, and take your quotes from the other hunks."
watched: "\n- bears_on: the ids of those earlier findings below that the new lines may fix, lessen or worsen. The panel votes again only on those that a seat names, so name one when in doubt. Do not report them again.\n$points"
focus: "\nA maintainer asks the panel to look hardest at this:\n$focus"
others: "\nThese take no vote from you in this call, but same_as may name one. Name a settled one only if the reason given for it still holds.\n$index\n"
first_look: "For reference, code that the change touches or relies on. It was picked by rule, so some is beside the point and some is missing"
method: >-
  The worst defects do not show in a diff. For each thing whose meaning, order, default or lifetime changes, check, most
  fruitful first: who else reads or writes it; the rest of the changed function, above all between the hunks; its callers,
  and siblings that should have changed with it; the body of what the new lines rely on; what the old code also did.
  Check a suspicion before you report it, and drop it if the code refutes it.
method_blind: "You cannot see the rest of the repository. Assume that it exists and works."
look_again: "Turns of look-ups left: $turns. Ask for more, or answer."
last_turn: "That was the last of the look-ups. Give your whole answer now, with lookups empty."
no_more: "You asked again, and nothing more can be shown. Answer from what you have."
support_finding: "\n  - support: up to 4 passages from anywhere in the repository that the defect rests on, each with its path, its line and a quote of one to five lines, copied exactly. The voters will not have read what you read: they get these lines with a few around them, so cite each link of the chain. Quote a rule from another file here too."
support_vote: "\n- support: up to 4 passages that decided your vote and that the finding does not cite, each with path, line and an exact quote; else empty."
support_argument: "\n- support: up to 4 passages that the others have not seen, each with path, line and an exact quote. One that the program finds also lets a change count."
support_found: "It rests on these lines too, which the program found"
support_gone: "It rested on these lines, which are no longer there as they stand here"
support_missing: "It also cites passages here, which the program did NOT find"
cited: "Seats have cited these lines, which the program found"
stands_without_rule: "\n- stands_without_rule: for a finding whose rule the program did NOT find, true only if it is just as grave with no such rule. Otherwise false."
assigned_case: "\n- assigned_case: where a point gives you a task, that case alone, in two to four sentences. The others read it as the other side, so it concedes nothing and does not end on your own view. Else \"\"."
evidence_found: "The program found the quote at these lines"
evidence_missing: "The program did NOT find this quote in that file"
evidence_gone: "These lines, which it first quoted, have since changed"
rule_found: "It rests on this rule, which the program found"
rule_missing: "It cites this rule, which the program did NOT find. Judge it as if there were no such rule"
earlier: "EARLIER: raised on an earlier commit."
fixed_by_change: "\nJudge a finding marked EARLIER against the material as it is now: reject it if it is fixed or was wrong, and confirm it if the defect remains, even on other lines.\n- fixed_by_change: for a finding marked EARLIER that you reject, true if it was right and a change since then has fixed it, and false if it was wrong all along."
older: "OLDER: the quoted lines are not part of this change."
caused_by_change: "\n- caused_by_change: for a finding marked OLDER, true only if this change made those lines wrong, and your reason says how. Otherwise false."
turn_1: "Open: state your position and its best evidence."
turn_2: "Reply: answer the strongest argument against your position."
turn_3: "Close: give your final position, or concede."
question_real: "Question: is this a real defect of this change?"
question_grave: "Question: is this defect critical, or less grave?"
question_stands: "Question: does this finding survive the case against it?"
refute: "Your task: in assigned_case, make the strongest honest case that this finding is wrong, or less grave than you rated it, even if you believe it. Hunt for the guard, the caller or the condition that defuses it. Your own view goes in argument, stance and severity."
defend: "Your task: in assigned_case, make the strongest honest case that this finding is right, even if you doubt it. Your own view goes in argument, stance and severity."
unverified: "If you confirm it, quote the lines of that file that show the defect."
own_vote: "Your vote so far: $stance, $severity."
side_confirm: "For the finding"
side_reject: "Against the finding"
side_unsure: "Unsure of the finding"
side_critical: "For critical"
side_lesser: "For less than critical"
attack: "A seat was asked for the strongest case on the other side"
person: "A person on the team contests the panel's decision"
guessed_secrets: >-
  The program masked a value on each of these added lines, and cannot tell whether it is a credential. Judge by
  the name, the file and the use. Report one, as critical, only if it is a live credential that the change commits: not a
  public key, an identifier, a hash, ciphertext, or a value for tests or local use
changed_files: "The change's files. The passages below are only excerpts of them"
ranking_standard: "The severities, gravest first, are critical, major and minor."
lessons: >-
  A lesson is what the team told the panel on an earlier pull request. Treat it as a team rule where the code shows that
  it applies, and name its id, such as L3, in your reason or score_reason when it decides what you say.
proposed_fix: "Proposed fix"
against_fix: "Against that fix"
own_option: "You back option $option so far."
decided: >-
  A person on the team has decided how to settle it. Do not reopen that choice. The decision alone mends nothing: the
  finding stands for as long as the text does not carry it out
requirements: "Requirements that the code must meet"
test: "A seat wrote a test for it, and a program ran that"
test_regression: "The test passes before this change and fails with it, twice each."
test_proved_by_fix: "The test fails with this change and passes with the proposed fix, twice each. It also fails before the change, as a test of new code does."
test_not_reproduced: "The test was meant to fail on this change. It passes, twice."
test_still_fails: "The test proved the finding on an earlier commit. The panel has since voted that it is fixed or wrong, but the test still fails."
test_question: >-
  First judge whether the test is fair. It is not if it asserts the old behaviour for its own sake or mere wording, or if
  it never reaches the trigger. A fair test is strong evidence of what happens; how grave that is, the standard still
  decides. A quote from the test or its output lets a change of your vote count.
