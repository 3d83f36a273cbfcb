# Rules for a Makefile of your own. `include` this file, and for each NAME.ml in the folder:
#
#   make NAME       builds an executable         make          builds them all
#   make NAME.s     writes the assembly          make check    compares each program with NAME.out
#   make NAME.run   runs it, on NAME.in if any   make clean    removes what was built
#
# Set these before the `include`, or on the command line:
#
#   MINCC        the compiler
#   MINCCFLAGS   its options, such as -O0 or --target riscv64
#   PROGRAMS     the names to build and check, if not all

MINCC ?= mincc
PROGRAMS ?= $(basename $(wildcard *.ml))

.PHONY: all check clean
all: $(PROGRAMS)

%: %.ml
	$(MINCC) $(MINCCFLAGS) $< -o $@

%.s: %.ml
	$(MINCC) $(MINCCFLAGS) $< -o $@

%.run: %.ml
	$(MINCC) run $(MINCCFLAGS) $< $(if $(wildcard $*.in),< $*.in)

check:
	$(MINCC) test $(MINCCFLAGS) $(PROGRAMS:=.ml)

clean:
	$(RM) $(PROGRAMS) $(PROGRAMS:=.s)

# Cancel make's own rules that build NAME from NAME.s, which may be for another processor.
%: %.s
%.o: %.s
