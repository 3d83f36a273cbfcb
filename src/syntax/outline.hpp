// Lays out nested lists of words. A list goes on one line if it fits; otherwise it keeps its leading words
// on its first line, and indents the other parts below.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mincc::syntax {

class Outline {
 public:
  void open();
  void close();
  /// An empty word is ignored.
  void word(std::string_view text);

  /// Each outermost part starts a line.
  std::string text() const;

 private:
  struct Piece {
    enum class Kind { Word, Open, Close } kind;
    std::string word;
    std::size_t width = 0;  ///< of a list: what it would take on one line
  };

  std::vector<Piece> pieces_;
  std::vector<std::size_t> open_lists_;
  std::size_t flat_width_ = 0;  ///< of all the pieces so far
};

}  // namespace mincc::syntax
