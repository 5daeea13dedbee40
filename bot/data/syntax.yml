# What look-ups know of programming languages.

# The endings of files, with the tree-sitter package that parses them and its function.
grammars:
  .py .pyi: [python, language]
  .js .jsx .mjs .cjs: [javascript, language]
  .ts .mts .cts: [typescript, language_typescript]
  .tsx: [typescript, language_tsx]
  .go: [go, language]
  .java: [java, language]
  .rs: [rust, language]
  .c: [c, language]
  .h .cc .cpp .cxx .hh .hpp: [cpp, language]
  .cs: [c_sharp, language]
  .rb: [ruby, language]

# The nodes that define something. The grammars' names for them do not clash, so one table serves them all.
nodes:
  function: >-
    function_definition function_declaration generator_function_declaration function_item
    function_signature_item method_definition method_declaration method_signature method_elem method
    abstract_method_signature singleton_method constructor_declaration local_function_statement
    macro_definition preproc_function_def
  type: >-
    class_definition class_declaration abstract_class_declaration class module class_specifier
    interface_declaration enum_declaration record_declaration struct_declaration type_alias_declaration
    type_spec type_alias struct_item enum_item union_item trait_item type_item impl_item struct_specifier
    union_specifier enum_specifier type_definition alias_declaration annotation_type_declaration
  value: >-
    assignment assignment_expression variable_declarator field_definition public_field_definition
    property_signature pair const_spec var_spec field_declaration const_item static_item enum_variant
    enum_constant enum_member_declaration enumerator property_declaration preproc_def init_declarator

# Words that are never worth looking up as a name.
keywords: >-
  and any append assert async await bool boolean break case catch char class const continue def default define
  defined dict elif else end endif enum err error except export extends false final finally float for from
  func function ifdef ifndef impl import include int interface isinstance len let list log long masked match
  mut new nil none not null number override package pass print private protected pub public raise range return
  self set sizeof some static str string struct super switch the this throw true try type typeof undefined
  unsigned use using var void while with yield
