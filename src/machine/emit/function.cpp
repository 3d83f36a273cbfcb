// Writes the blocks in their order, with the jumps that the order calls for. What rarely runs (failed checks,
// calls to the collector, the barrier's slow path) is set aside until the end of the function.
#include "machine/emit/function.hpp"

#include <tuple>

#include "machine/emit/spelling.hpp"
#include "machine/frame.hpp"

namespace mincc::machine {
namespace {

using blocks::ExitKind;

class FunctionWriter {
 public:
  FunctionWriter(const Code& code, const Layout& layout, const Output& output)
      : code_(code), layout_(layout), target_(output.target), output_(output) {}

  void run() {
    const std::string& symbol = output_.symbols.name(code_.function.symbol);
    writer_.begin_function(symbol, code_.function.location);
    find_jump_targets();
    for (std::size_t position = 0; position < layout_.order.size(); ++position)
      write_block(layout_.order[position], following(position));
    for (const Aside& aside : asides_) write_aside(aside);
    writer_.end_function(symbol);
    for (const Label label : switches_) write_jump_table(label);
  }

 private:
  struct Aside {
    std::string label, text;
    Site site;  ///< for the `@site:` in the text, if there is one
    Location location;
  };

  Label following(std::size_t position) const {
    return position + 1 < layout_.order.size() ? layout_.order[position + 1] : Label();
  }
  std::string name_of(Label label) const {
    return Writer::local_label(first_label_ + layout_.destination[label].index);
  }

  std::string table_of(Label label) const { return name_of(label) + "_table"; }

  /// A block that is only ever fallen into needs no label.
  void find_jump_targets() {
    for (std::size_t position = 0; position < layout_.order.size(); ++position) {
      const Label label = layout_.order[position];
      const blocks::Exit& exit = code_.function[label].exit;
      size_ += code_[label].instructions.size() + 1;
      bool may_fall_through = exit.kind != ExitKind::Switch;
      for (const Label target : exit.targets) {
        const Label destination = layout_.destination[target];
        const bool falls_through = destination == following(position) && !code_.function[target].caught &&
                                   std::exchange(may_fall_through, false);
        if (!falls_through) jump_targets_.insert(destination);
      }
    }
    is_far_ = size_ > target_.syntax.branch_reach;
  }

  void write_block(Label label, Label next) {
    if (layout_.loop_tops.contains(label)) writer_.align(target_.syntax.align_loop);
    if (jump_targets_.contains(label)) writer_.label(name_of(label));
    if (!code_[label].instructions.empty() && code_[label].instructions.back().kind == Kind::JumpTable)
      switches_.push_back(label);
    write_contents(label, next);
  }

  void write_contents(Label label, Label next) {
    set_frame(code_[label].starts_with_frame);
    for (const Instruction& instruction : code_[label].instructions) write(instruction, label, next);

    const blocks::Exit& exit = code_.function[label].exit;
    if (exit.targets.size() == 1 || exit.kind == ExitKind::Invoke) go_to(exit.targets[0], next);
    // A function never ends without an instruction, which keeps its address its own.
    if (exit.kind == ExitKind::Unreachable && label == blocks::entry)
      writer_.code(target_.syntax.return_to_caller);
  }

  void set_frame(bool is_open) {
    has_frame_ = is_open;
    writer_.describe_frame(frame_bytes(code_, target_.frame, is_open));
  }

  void go_to(Label target, Label next) {
    const Label destination = layout_.destination[target];
    if (destination == next) return;
    if (layout_.copied.contains(destination)) return write_contents(destination, next);
    writer_.code(target_.jump(name_of(target), is_far_));
  }

  void write(const Instruction& instruction, Label label, Label next) {
    const blocks::Exit& exit = code_.function[label].exit;
    writer_.locate(instruction.location);
    switch (instruction.kind) {
      case Kind::Branch: return write_exit_branch(instruction, exit, next);
      case Kind::Check: return write_branch(instruction, false, failure_label(instruction));
      case Kind::JumpTable: return writer_.code(speller_.text(instruction, {.table = table_of(label)}));
      case Kind::OpenFrame:
      case Kind::CloseFrame:
        writer_.code(speller_.text(instruction, {}));
        return set_frame(instruction.kind == Kind::OpenFrame);
      case Kind::Raise:
        writer_.code(instruction.text);
        return output_.sites.add(writer_, raise_site(exit.reraise ? Location() : exit.location));
      case Kind::Call: return write_call(instruction, label);
      default: return write_with_aside(instruction);
    }
  }

  // Branches.

  void write_branch(const Instruction& branch, bool if_false, const std::string& target) {
    if (size_ <= target_.reach(branch.text))
      return writer_.code(speller_.text(branch, {.second_form = if_false, .target = target}));
    writer_.code(speller_.text(branch, {.second_form = !if_false, .target = "9f"}));
    writer_.code(target_.jump(target, true) + "; 9:");
  }

  void write_exit_branch(const Instruction& branch, const blocks::Exit& exit, Label next) {
    const Label yes = exit.targets[0], no = exit.targets[1];
    const bool prefers_no = layout_.destination[no] != next && code_[no].frequency > code_[yes].frequency;
    const bool branches_if_false = layout_.destination[yes] == next || prefers_no;
    write_branch(branch, branches_if_false, name_of(branches_if_false ? no : yes));
    go_to(branches_if_false ? yes : no, next);
  }

  void write_jump_table(Label label) {
    const blocks::Exit& exit = code_.function[label].exit;
    writer_.code(".section .rodata; .p2align 3");
    writer_.label(table_of(label));
    for (const std::uint32_t index : exit.cases) writer_.directive(".8byte {}", name_of(exit.targets[index]));
    writer_.code(".text");
  }

  // Sites.

  Site site_of(const Instruction& instruction) const {
    Site site{.frame_bytes = frame_bytes(code_, target_.frame, has_frame_),
              .detail = instruction.reserved_bytes};
    if (!instruction.stack_map) return site;
    const StackMap& map = code_.stack_maps[instruction.stack_map];
    site.pointer_registers = map.registers;
    for (const ValueId value : map.in_slots)
      site.pointer_offsets.push_back(code_.slots[value] * ir::word_bytes);
    return site;
  }

  Site raise_site(Location location) const {
    return {.frame_bytes = frame_bytes(code_, target_.frame, has_frame_),
            .detail = output_.sites.add_location(location)};
  }

  void write_call(const Instruction& call, Label label) {
    writer_.code(speller_.text(call, {}));
    if (!call.has_site) return;
    Site site = site_of(call);
    const blocks::Exit& exit = code_.function[label].exit;
    if (exit.kind == ExitKind::Invoke && &call == &code_[label].instructions.back())
      site.handler = name_of(exit.targets[1]);
    output_.sites.add(writer_, site);
  }

  // Code that is set aside.

  /// Copies of one check, as unrolling and inlining make them, share their way out.
  const std::string& failure_label(const Instruction& check) {
    const Operand& exception = check.operands.back();
    std::string& label = failures_[{check.location.begin, exception.value, exception.reg, has_frame_}];
    if (!label.empty()) return label;
    label = writer_.new_label();
    const Operand argument{.value = exception.value, .reg = target_.registers.exception()};
    const std::string move = exception.reg == argument.reg ? "" : speller_.move(argument, exception);
    asides_.push_back({label, fmt::format("{}; {}; @site:", move, target_.syntax.raise),
                       raise_site(check.location), check.location});
    return label;
  }

  void write_with_aside(const Instruction& instruction) {
    constexpr std::string_view mark = "@aside:";
    if (instruction.text.find(mark) == std::string::npos) return writer_.code(speller_.text(instruction, {}));
    const std::string label = writer_.new_label(), back = writer_.new_label();
    const std::string text = speller_.text(instruction, {.aside = label, .back = back});
    const std::size_t split = text.find(mark);
    Aside aside{label, text.substr(split + mark.size()), site_of(instruction), instruction.location};
    writer_.code(std::string_view(text).substr(0, split));
    if (is_far_) {
      writer_.code(target_.jump(back, false));
      write_aside(aside);
    } else {
      asides_.push_back(std::move(aside));
    }
    writer_.label(back);
  }

  void write_aside(const Aside& aside) {
    writer_.label(aside.label);
    writer_.describe_frame(aside.site.frame_bytes);
    writer_.locate(aside.location, Quotation::None);
    for_each_line(aside.text, [&](std::string_view line) {
      line == "@site:" ? output_.sites.add(writer_, aside.site) : writer_.code(line);
    });
  }

  const Code& code_;
  const Layout& layout_;
  const Target& target_;
  const Output& output_;
  Writer& writer_ = output_.writer;
  const Speller speller_{code_, target_, output_.symbols};
  const std::size_t first_label_ = writer_.take_labels(code_.blocks.size());

  IdSet<Label> jump_targets_;
  std::size_t size_ = 0;
  bool is_far_ = false;  ///< a branch may not reach across the function
  bool has_frame_ = false;
  std::vector<Aside> asides_;
  std::map<std::tuple<std::uint32_t, ValueId, Register, bool>, std::string> failures_;
  std::vector<Label> switches_;
};

}  // namespace

void write_function(const Code& code, const Layout& layout, const Output& output) {
  FunctionWriter(code, layout, output).run();
}

}  // namespace mincc::machine
