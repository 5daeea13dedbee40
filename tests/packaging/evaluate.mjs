// Evaluates workflow expressions with GitHub's own library, whose folder is the first argument.
// Reads {expressions, contexts} and prints, for each context, each expression's value as text.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { Lexer, Parser, Evaluator, data } = await import(pathToFileURL(`${process.argv[2]}/dist/index.js`));
const { expressions, contexts } = JSON.parse(readFileSync(0, "utf8"));
const trees = expressions.map((text) => new Parser(new Lexer(text).lex().tokens, ["github"], []).parse());
const values = contexts.map((github) => {
  const context = JSON.parse(JSON.stringify({ github }), data.reviver);
  return trees.map((tree) => new Evaluator(tree, context).evaluate().coerceString());
});
console.log(JSON.stringify(values));
