#include "syntax/course_habits.hpp"

#include "support/diagnostic.hpp"

namespace mincc::syntax {
namespace {

// Each test stops at the first token that differs, so it never looks past "<end>".

bool opens_runtime(const Token* at) { return at[0].is("open"_kind) && at[1].name == "MiniMLRuntime"; }

bool defines_boolean(const Token* at, const std::vector<Constant>& constants) {
  if (!(at[0].is("let"_kind) && at[1].is("true"_kind, "false"_kind) && at[2].is("="_kind) &&
        at[3].is("<constant>"_kind) && at[4].is("in"_kind)))
    return false;
  const Constant& value = constants[at[3].constant];
  return value.kind == Constant::Kind::Int && value.integer == (at[1].is("true"_kind) ? 1 : 0);
}

}  // namespace

void handle_course_habits(Tokens& lexed, Dialect dialect) {
  std::vector<Token>& tokens = lexed.tokens;
  std::size_t kept = 0;
  for (std::size_t next = 0; next < tokens.size();) {
    const Token* const at = &tokens[next];
    if (defines_boolean(at, lexed.constants)) {
      if (dialect == Dialect::OCaml)
        throw CompileError({{at[1].location.begin, at[3].location.end},
                            "`" + at[1].name.string() + "` is a bool, and cannot be defined as a number",
                            {},
                            {"pass --mincaml to accept this habit of MinCaml programs"}});
      next += 5;
    } else if (dialect == Dialect::MinCaml && at->is("let"_kind) && opens_runtime(at + 1) &&
               at[3].is("in"_kind)) {
      next += 4;
    } else if (dialect == Dialect::MinCaml && opens_runtime(at)) {
      next += 2;
    } else {
      tokens[kept++] = tokens[next++];
    }
  }
  tokens.resize(kept);
}

}  // namespace mincc::syntax
