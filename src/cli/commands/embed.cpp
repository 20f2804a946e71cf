// nimber embed: labels from one presentation of a field to another.

#include <nimbers/expression/field_name.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/embedding.hpp>
#include <nimbers/ordinals/ordinal_field.hpp>

#include "cli/command.hpp"
#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"
#include "core/text.hpp"
#include "expression/named_embedding.hpp"

#include <fmt/format.h>

#include <bit>

namespace nimbers::cli {
namespace {

/// From the text of a label to that of its image.
using LabelMap = std::function<std::string(std::string_view)>;

/// Answers labels one at a time, going on past bad ones.
class LabelMover {
public:
    explicit LabelMover(LabelMap map) : map_{std::move(map)} {}

    Status status() const noexcept { return status_; }

    /// The label at this place in the text.
    void move_label(const Source& source, Place place) {
        try {
            print_line(map_(source.text.substr(place.offset, place.length)));
        } catch (Error& error) {
            error.set_place(place);
            note(describe(error, source));
            status_ = Status::failed;
        }
    }

    /// Each of the labels that white space separates, outside square brackets.
    void move_line(const Source& line) {
        for (std::size_t start = 0; start < line.text.size();) {
            std::size_t end = line.text[start] == '[' ? std::min(line.text.find(']', start), line.text.size()) : start;
            while (end < line.text.size() && detail::space_length(line.text.substr(end)) == 0) ++end;
            if (end > start) move_label(line, {start, end - start});
            start = end + detail::space_length(line.text.substr(end));
        }
    }

private:
    LabelMap map_;
    Status status_ = Status::done;
};

[[noreturn]] void throw_no_preimage(const detail::Value& image, const Field& from, const std::string& to) {
    throw DomainError{detail::abbreviate_label(image) + " is outside the image of " + from.name() + " in " + to +
                      ", so it has no preimage"};
}

LabelMap map_between_fields(const Embedding& embedding, const Arguments& arguments) {
    const Field from = embedding.source();
    const Field to = embedding.target();
    const bool backwards = arguments.has("--inverse");
    const detail::ElementNotation write = chosen_element_notation(arguments, backwards ? from : to);
    return [=](std::string_view text) {
        if (!backwards) return write(embedding(from.element(parse_label(text))));
        const Element image = to.element(parse_label(text));
        const std::optional<Element> a = embedding.preimage(image);
        if (!a) throw_no_preimage(image, from, to.name());
        return write(*a);
    };
}

/// Outside square brackets w^3 would be a nim-power, so only w itself may go without them.
TransfiniteNimber read_ordinal_label(std::string_view text) {
    text = detail::trim(text);
    if (text == "w" || text == "ω" || (text.starts_with('[') && text.find(']') == text.size() - 1)) {
        return TransfiniteNimber::parse(text);
    }
    if (text.find('w') == text.npos && text.find("ω") == text.npos) return TransfiniteNimber{parse_label(text)};
    throw Error{"an infinite label is written in one pair of square brackets, as in [w^2+1]"};
}

/// A finite field goes by way of the OrdinalField of its degree, and the nimbers keep their labels.
LabelMap map_into_ordinals(const Field& from, const Arguments& arguments) {
    if (from.characteristic() != 2) {
        throw DomainError{fmt::format("{} does not embed in ordinals: its characteristic is {}, not 2", from.name(),
                                      from.characteristic())};
    }
    if (arguments.has("--matrix")) {
        throw Error{"ordinals is infinite, so the map has no matrix\nordinals(n) is the GF(2^n) inside it"};
    }
    const std::optional<OrdinalField> part =
        from.is_finite() ? std::optional{OrdinalField{from.degree(), terminal_job()}} : std::nullopt;
    const Embedding embedding = embed(from, part ? *part : from, terminal_job());
    if (!arguments.has("--inverse")) {
        return [=, write = OrdinalNotation{arguments}](std::string_view text) {
            const Element image = embedding(from.element(parse_label(text)));
            return write(part ? part->ordinal(image) : TransfiniteNimber{image.label()});
        };
    }
    return [=, write = chosen_element_notation(arguments, from)](std::string_view text) {
        const TransfiniteNimber image = read_ordinal_label(text);
        if (part ? !part->contains(image) : !image.is_finite()) throw_no_preimage(image, from, "ordinals");
        return write(embedding.preimage(part ? part->element(image) : from.element(image.label().value())).value());
    };
}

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
    detail::check_named_embedding(operands[0], operands[1]);
    const std::span labels = std::span{operands}.subspan(2);
    if (arguments.has("--matrix") && !labels.empty())
        throw Error{"--matrix prints the whole map, so it takes no labels"};

    arguments.exclude("--matrix", "--notation");

    if (detail::names_ordinals(operands[0])) {
        throw Error{"ordinals embeds in no other field\n"
                    "nimber embed F ordinals --inverse takes the ordinals that lie in the image of F back to F"};
    }
    const Field from = read_field(operands[0]);
    std::optional<Embedding> embedding;
    if (!detail::names_ordinals(operands[1])) embedding = embed(from, read_field(operands[1]), terminal_job());
    if (embedding && arguments.has("--matrix")) {
        const Embedding shown = arguments.has("--inverse") ? inverse_for_matrix(*embedding) : *embedding;
        print_digit_rows(shown.matrix(), chosen_notation(arguments));
        return Status::done;
    }

    LabelMover mover{embedding ? map_between_fields(*embedding, arguments) : map_into_ordinals(from, arguments)};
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
            "tower, or ordinals. With no LABEL, labels are read from standard input, separated by white space.\n"
            "\n"
            "Column j of the matrix holds the digits of the image of the label p^j, lowest first.",
        .options = {{"--inverse", "", "Take labels of TO and print their preimages in FROM"},
                    {"--matrix", "", "Print the map's matrix over the prime field, one row a line"},
                    hex_option(),
                    notation_option()},
        .examples = {"nimber embed aes nim 0x53 0xCA", "nimber embed aes nim --inverse 105",
                     "nimber embed 'GF(8)' ordinals 2", "nimber embed 'conway(2,3)' 'conway(2,6)' --matrix"},
        .run = run_embed,
        .operand_choices = field_option().choices,
    };
}

const Registration embed_registration{embed_command};

} // namespace
} // namespace nimbers::cli
