# The sentences of ../notes.yml that a debate on requirements words in its own way.
method: >-
  Where the document takes something for granted about the product as it is, check it: what is built already, a plan
  beside the document, other requirement documents. Start with a search for the feature's own words.
method_blind: "You see only these documents. Assume that the product which they build on exists and works."
first_look: "For reference, material from the repository. It was picked by rule, so some is beside the point and some is missing"
support_finding: "\n  - support: up to 4 other passages from anywhere in the repository that the flaw rests on, each with its path, its line and an exact quote. The voters will not have read what you read. Quote a rule from another file here too."
proposed_fix: "Proposal"
against_fix: "Against that proposal"
question_real: "Question: is this a real flaw of this document?"
question_grave: "Question: is this flaw critical, or less grave?"
refute: "Your task: in assigned_case, make the strongest honest case that this finding is wrong, or less grave than you rated it, even if you believe it. Hunt for the passage or the reading that defuses it. Your own view goes in argument, stance and severity."
unverified: "If you confirm it, quote the lines of that document that show the flaw."
fixed_by_change: "\nJudge a finding marked EARLIER against the document as it is now: reject it if it is settled or was wrong, and confirm it if the flaw remains, even in another passage.\n- fixed_by_change: for a finding marked EARLIER that you reject, true if it was right and an edit since then has settled it, and false if it was wrong all along."
lessons: >-
  A lesson is what the team told the panel on an earlier occasion. Treat it as a team rule where the document shows that
  it applies, and name its id, such as L3, in your reason or score_reason when it decides what you say.
requirements: "Other documents in the same folder, which are not under review. What they settle is not missing. They may be cut short, so look up the rest"
