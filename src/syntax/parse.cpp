#include "syntax/parse.hpp"

#include <fmt/format.h>

#include "syntax/course_habits.hpp"
#include "syntax/grammar.hpp"
#include "syntax/lexer.hpp"
#include "syntax/limits.hpp"

namespace mincc::syntax {

Tree parse(const SourceFile& file, Dialect dialect) {
  using namespace grammar;
  if (file.text.size() > max_source_bytes)
    throw CompileError({file.start, file.start},
                       fmt::format("this file is larger than {} MiB", max_source_bytes >> 20));

  Tokens lexed = lex(file, dialect);
  handle_course_habits(lexed, dialect);
  Builder builder(lexed);
  Iterator next = lexed.tokens.data();
  const Iterator end = &lexed.tokens.back();
  const auto read = [&](const auto& items) {
    x3::with<Builder>(builder)[items].parse(next, end, x3::unused, x3::unused, builder.tree.top_level);
  };
  try {
    file.path.ends_with(".mli") ? read(signature) : read(structure);
  } catch (const x3::expectation_failure<Iterator>& failure) {
    throw CompileError(
        explain_syntax_error(file, {lexed.tokens.data(), failure.where() + 1}, failure.which()));
  }
  if (next != end) throw CompileError(explain_syntax_error(file, {lexed.tokens.data(), next + 1}, ""));
  return std::move(builder.tree);
}

}  // namespace mincc::syntax
