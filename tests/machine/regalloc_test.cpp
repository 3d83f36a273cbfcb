#include <boost/range/adaptor/reversed.hpp>
#include <catch2/catch.hpp>
#include <set>

#include "blocks/frequency.hpp"
#include "machine/frame.hpp"
#include "machine/layout.hpp"
#include "machine/random_code.hpp"
#include "machine/regalloc/allocate.hpp"

using namespace mincc;
using namespace mincc::machine;

namespace {

using Set = std::set<ValueId>;

struct NaiveLiveness {
  IdVector<Label, Set> in, out;
};

Set live_before(const Code& code, Label label, Set live) {
  for (const Instruction& instruction : boost::adaptors::reverse(code[label].instructions)) {
    for (const Operand& operand : instruction.operands) live.erase(operand.value);
    for (const Operand& operand : instruction.operands)
      if (operand.is_use()) live.insert(operand.value);
  }
  for (const Operand& phi : code[label].phis) live.erase(phi.value);
  return live;
}

/// The textbook's equations, repeated until nothing changes.
NaiveLiveness naive_liveness(const Code& code) {
  NaiveLiveness live{IdVector<Label, Set>(code.blocks.size()), IdVector<Label, Set>(code.blocks.size())};
  for (bool changed = true; changed;) {
    changed = false;
    for (const Label label : code.labels()) {
      for (const Label successor : code.function[label].exit.targets) {
        live.out[label].insert(live.in[successor].begin(), live.in[successor].end());
        for (const ValueId value : blocks::phi_arguments(code.function[successor], label))
          live.out[label].insert(value);
      }
      const Set in = live_before(code, label, live.out[label]);
      changed |= in != live.in[label];
      live.in[label] = in;
    }
  }
  return live;
}

template <class Values>
std::vector<std::uint32_t> variables(const Code& code, const Values& values) {
  std::vector<std::uint32_t> indexes;
  for (const ValueId value : values)
    if (!code.is_constant(value)) indexes.push_back(value.index);
  return indexes;
}

blocks::Loops allocate(Code& code) {
  const blocks::Dominators dominators(code.function);
  blocks::Loops loops(code.function, dominators);
  const IdVector<Label, float> frequencies = blocks::estimate_frequencies(code.function, loops);
  for (const Label label : code.labels()) code[label].frequency = frequencies[label];
  allocate_registers(code, few_registers(), dominators, loops, compute_liveness(code));
  place_frame(code);
  return loops;
}

/// `p = ...;  n = ...;  call;  use n;  use p;  return`, allocated. The call collects and destroys everything.
struct AcrossCall {
  AcrossCall() {
    function[blocks::add_block(function)].exit.kind = blocks::ExitKind::Ret;
    const ValueId pointer = function.values.variable(ir::Type::Ptr);
    const ValueId number = function.values.variable(ir::Type::Word);
    code.blocks.add(
        {{{.operands = {{pointer, Role::Define}}},
          {.operands = {{number, Role::Define}}},
          {.kind = Kind::Call, .collects = true, .has_site = true, .clobbers = RegisterSet::all()},
          {.operands = {{number}, {pointer}}},
          {.kind = Kind::Return}}});
    allocate(code);
  }
  void remove(Kind kind) {
    std::erase_if(code[blocks::entry].instructions, [&](const Instruction& it) { return it.kind == kind; });
  }

  blocks::Function function;
  Code code{function};
};

}  // namespace

TEST_CASE("sparse liveness agrees with the data-flow equations") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const RandomCode random(seed);
    const Code& code = random.code;
    const Liveness sparse = compute_liveness(code);
    const NaiveLiveness naive = naive_liveness(code);
    for (const Label label : code.labels()) {
      REQUIRE(variables(code, sparse.in[label]) == variables(code, naive.in[label]));
      REQUIRE(variables(code, sparse.out[label]) == variables(code, naive.out[label]));
    }
  }
}

TEST_CASE("the checker accepts the allocation of any code") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    RandomCode random(seed);
    allocate(random.code);
    REQUIRE_NOTHROW(check_allocation(random.code));
  }
}

TEST_CASE("the layout starts at the entry and holds each destination once") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    RandomCode random(seed);
    const Layout layout = lay_out(random.code, allocate(random.code));
    REQUIRE(layout.order.front() == blocks::entry);
    for (const Label destination : layout.destination)
      REQUIRE(std::ranges::count(layout.order, destination) == 1);
  }
}

TEST_CASE_METHOD(AcrossCall, "the checker finds faults") {
  using Catch::Contains;
  REQUIRE_NOTHROW(check_allocation(code));
  StackMap& map = *code.stack_maps.begin();
  REQUIRE(map.in_slots.size() == 1);

  SECTION("a missing reload") {
    remove(Kind::Move);
    CHECK_THROWS_WITH(check_allocation(code), Contains("wrong place"));
  }
  SECTION("a pointer that the collector does not see") {
    map.in_slots.clear();
    CHECK_THROWS_WITH(check_allocation(code), Contains("wrong place"));
  }
  SECTION("a slot that was never filled") {
    remove(Kind::Spill);
    CHECK_THROWS_WITH(check_allocation(code), Contains("stale pointer"));
  }
  SECTION("two values in one slot") {
    std::ranges::fill(code.slots, 0);
    CHECK_THROWS(check_allocation(code));
  }
  SECTION("a frame that stays open") {
    remove(Kind::CloseFrame);
    CHECK_THROWS_WITH(check_allocation(code), Contains("leaves its frame open"));
  }
}
