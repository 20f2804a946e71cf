// nimber embed: labels from one presentation of a field to another.

#include <nimbers/field/tower.hpp>
#include <nimbers/models/embedding.hpp>

#include "cli/command.hpp"
#include "cli/commands/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "core/text.hpp"

#include <bit>

namespace nimbers::cli {
namespace {

/// Answers labels one at a time, going on past bad ones.
class LabelMover {
public:
    LabelMover(const Embedding& embedding, const Arguments& arguments)
        : embedding_{embedding}, backwards_{arguments.has("--inverse")},
          field_{backwards_ ? embedding.target() : embedding.source()},
          write_{chosen_element_notation(arguments, backwards_ ? embedding.source() : embedding.target())} {}

    Status status() const noexcept { return status_; }

    /// The label at this place in the text.
    void move_label(const Source& source, Place place) {
        try {
            const Element a = field_.element(parse_label(source.text.substr(place.offset, place.length)));
            print_line(write_(backwards_ ? preimage(a) : embedding_(a)));
        } catch (Error& error) {
            error.set_place(place);
            note(describe(error, source));
            status_ = Status::failed;
        }
    }

    /// Each of the labels that white space separates.
    void move_line(const Source& line) {
        for (std::size_t start = 0; start < line.text.size();) {
            std::size_t end = start;
            while (end < line.text.size() && detail::space_length(line.text.substr(end)) == 0) ++end;
            if (end > start) move_label(line, {start, end - start});
            start = end + detail::space_length(line.text.substr(end));
        }
    }

private:
    Element preimage(const Element& image) const {
        if (std::optional<Element> a = embedding_.preimage(image)) return *std::move(a);
        throw DomainError{detail::abbreviate(image.label()) + " is outside the image of " + embedding_.source().name() +
                          " in " + field_.name() + ", so it has no preimage"};
    }

    Embedding embedding_;
    bool backwards_;
    Field field_;
    detail::ElementNotation write_;
    Status status_ = Status::done;
};

/// The isomorphism that undoes an embedding. Into a whole tower, an embedding is onto one level.
Embedding inverse_for_matrix(const Embedding& embedding) {
    const Field from = embedding.source();
    const std::optional<Tower> tower = embedding.target().as<Tower>();
    if (tower && from.is_finite()) return embed(tower->level(std::countr_zero(from.degree())), from, terminal_job());
    if (embedding.is_isomorphism()) return inverse(embedding, terminal_job());
    throw DomainError{
        "the matrix of " + from.name() + " in " + embedding.target().name() +
        " is not square, so it has no inverse\nwithout --matrix, --inverse gives the preimages of labels"};
}

void print_digit_rows(const Matrix& matrix, Notation notation) {
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        std::string line;
        for (const Element& digit : matrix.row(row)) {
            if (!line.empty()) line += ' ';
            detail::append_label(line, digit.label(), notation);
        }
        print_line(line);
    }
}

Status run_embed(const Arguments& arguments) {
    const std::vector<std::string>& operands = arguments.operands;
    if (operands.size() < 2) throw Error{"embed needs two fields, FROM and TO\nfor example: nimber embed aes nim 0x53"};
    const std::span labels = std::span{operands}.subspan(2);
    if (arguments.has("--matrix") && !labels.empty())
        throw Error{"--matrix prints the whole map, so it takes no labels"};

    arguments.exclude("--matrix", "--notation");

    const Field from = read_field(operands[0]);
    const Embedding embedding = embed(from, read_field(operands[1]), terminal_job());
    if (arguments.has("--matrix")) {
        const Embedding shown = arguments.has("--inverse") ? inverse_for_matrix(embedding) : embedding;
        print_digit_rows(shown.matrix(), chosen_notation(arguments));
        return Status::done;
    }

    LabelMover mover{embedding, arguments};
    for (const std::string& label : labels) mover.move_label({label}, {0, label.size()});
    if (labels.empty()) {
        Input input;
        while (const std::optional<Source> line = input.next_statement()) mover.move_line(*line);
    }
    return mover.status();
}

Command embed_command() {
    return {
        .name = "embed",
        .operands = "FROM TO [LABEL...]",
        .summary = "Move labels from one presentation of a field to another",
        .details =
            "Prints the image of each label under the standard embedding of FROM in TO, one a line. The map is\n"
            "the same on every run, and a trip through any third field gives the same result. TO may be a whole\n"
            "tower. With no LABEL, labels are read from standard input, separated by white space.\n"
            "\n"
            "Column j of the matrix holds the digits of the image of the label p^j, lowest first.",
        .options = {{"--inverse", "", "Take labels of TO and print their preimages in FROM"},
                    {"--matrix", "", "Print the map's matrix over the prime field, one row a line"},
                    hex_option(),
                    notation_option()},
        .examples = {"nimber embed aes nim 0x53 0xCA", "nimber embed aes nim --inverse 105",
                     "nimber embed 'conway(2,3)' 'conway(2,6)' --matrix"},
        .run = run_embed,
        .operand_choices = field_option().choices,
    };
}

const Registration embed_registration{embed_command};

} // namespace
} // namespace nimbers::cli
