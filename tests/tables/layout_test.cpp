#include <nimbers/expression.hpp>

#include "support/errors.hpp"
#include "tables/saved.hpp"

using namespace nimbers;
using namespace nimbers::test;

BOOST_AUTO_TEST_SUITE(layouts)

BOOST_AUTO_TEST_CASE(arrays_of_every_language) {
    for (const std::string file : {
             ("#include <stdint.h>\n/* nim\n products */\nstatic const uint8_t t[3][3] =\n{ /* 0 */ {0u, 0u, 0u},\n"
              "  {0x0, 0x1, 0x2}, // ones\n  {0, 2, 3},\n};\nint size = sizeof t;\n"),
             "int t[9] = {\n  0, 0, 0,\n  0, 1, 2,\n  0, 2, 3\n};\n",
             "T = [[0, 0, 0],  # zeros\n     [0, 1, 2], (0, 2, 3)]\n",
             "T = ((0, 0, 0), (0, 1, 2), (0, 2, 3))",
             "array([[0., 0., 0.],\n       [0., 1.,\n        2.],\n       [0., 2., 3.]], dtype=half)\n",
             "[[0 0 0]\n [0 1 2]\n [0 2 3]]\n",
             "%7 = [0, 0, 0; 0, 1, 2; 0, 2, 3]\n",
             "M = [0,0,0;\\\n0,1,2;\\\n0,2,3];\n",
             "[0 0 0]\n\n[0 1 2]\n\n[0 2 3]\n",
             "Out[1]= {{0, 0, 0}, (* one *) {0, 1, 2}, {0, 2, 3}}",
             "{0, 0, 0},\n{0, 1, 2},\n{0, 2, 3}\n",
             "S = {0, 1, 2}\n0 0 0\n0 1 2\n0 2 3\n",
         }) {
        expect_match(Table{"mul"}, file, 9, "3", "1");
    }
    expect_match(Table{"sqrt(x)"}, "ROOT = (\n 0, 1,\n 3, 2,\n)\n", 4, "2", "5");
    expect_match(Table{"sqrt(x)"}, "(0, 1, 3, 2)\n", 4, "2", "5");
    expect_match(Table{"sqrt(x)"}, "[0, 1, 3, 2]~\n", 4, "2", "5");
    expect_match(Table{"1/x"}, "[[None, 1], [3, 2]]", 4, "2", "5");
    BOOST_TEST(checked(Table{"mul"}, "[[0, 0,\n 7], [0, , 2]]").mistakes == "2:0,2=7/0 2:1,1=-/1 ");
}

BOOST_AUTO_TEST_CASE(structure_shows_the_layout) {
    expect_match(Table{"mul"}, ",x,y,value\n0,2,3,1\n1,4,4,6\n", 2, "6", "7");
    expect_match(Table{"mul"}, "2 3 1\n4 4 6\n5 2 10\n8 8 13\n7 7 4\n", 5, "13", "12");
    expect_match(Table{"mul"}, "0;\n0, 1;\n0, 2, 3;\n0, 3, 1, 2;\n", 10, "2", "7");
    expect_match(Table{"mul"}, "It starts\n0, 0, 0, ...\n0, 1, 2, ...\n...\n", 6, "2", "7");
    expect_match(Table{"mul"}, "2,3,4\n0,0,0\n2,3,4\n3,1,8\n", 9, "8", "7");
    expect_match(Table{"mul"}, "2: 0 2 3 1\n3: 0 3 1 2\n4: 0 4 8 12\n", 12, "12", "7");
    expect_match(Table{"mul"}, "0 0 0 #ZEROS\n0 1 2 #Row 1\n", 6, "2", "7");
    expect_match(Table{"mul"}, "#,2,3\n2,3,1 // two\n3,1,2 % three\n", 4, "1,2", "1,7");
    expect_match(Table{"mul"}, "\"Products,\n\"\"nim\"\" # 1\",,\n\"x\ny\",2,4\n2,3,8\n", 2, "8", "7");
    expect_match(Table{"sqrt(x)"}, "  0 1 2 3\n0 0 1 3 2\n4 7 6 4 5\n", 8, "5", "9");
    expect_match(Table{"sqrt(x)"}, ",0,1,2,3\n0,0,1,3,2\n1,7,6,4,5\n", 8, "5", "9");
    expect_match(Table{"sqrt(x)"}, "root,x\n7,4\n6,5\n", 2, "6", "9");
    expect_match(Table{"1/x"}, "x,\"log(x,2)\",1/x\n0,,\n2,1,3\n", 2, "3", "9");
    BOOST_TEST(checked(Table{"sqrt(x)"}, "x,value\n0,1\n").mistakes == "2:0,0=1/0 ");
    BOOST_TEST(checked(Table{"sqrt(x)"}, "0,1,3\n2,7,\n").mistakes == "2:5,0=-/6 ");
    BOOST_TEST(checked(Table{"sqrt(x)"}, "0\n1\n\"\"\n").mistakes == "3:2,0=-/3 ");
}

BOOST_AUTO_TEST_CASE(each_of_several_columns_is_found_by_its_heading) {
    const Field field = parse_field("GF(16)");
    const std::vector<Table> columns{{"log(x,4)", field}, {"x ^ 3", field}, {"-x", field}, {"1/x # inverse", field}};
    for (const TableFormat format :
         {TableFormat::text, TableFormat::csv, TableFormat::markdown, TableFormat::tabular, TableFormat::json}) {
        std::ostringstream text;
        write_columns(text, columns, {0, 15}, {format});
        for (const Table& column : columns) {
            const Checked result = checked(column, text.str());
            BOOST_TEST((result.compared == 16U && result.wrong == 0U), column.expression() << " in\n" << text.str());
        }
    }
}

BOOST_AUTO_TEST_CASE(json_of_several_columns_is_checked_in_one_of_them) {
    const std::string json = R"j({"columns": ["x*x", "1/x"], "rows": [2, 3], "values": [[3, 3], [2, 7]]})j";
    BOOST_TEST(checked(Table{"x * x"}, json).mistakes == "");
    BOOST_TEST(checked(Table{"x"}, R"({"columns": [], "values": [0, 1]})").compared == 2U);
    BOOST_TEST(checked(Table{"1/x"}, json).mistakes == "1:3,0=7/2 ");
    BOOST_CHECK_EXCEPTION(checked(Table{"sqrt(x)"}, json), ParseError, says("no column is headed 'sqrt(x)'"));
    BOOST_CHECK_EXCEPTION(checked(Table{"x^3"}, "x,x*x,1/x\n2,3,3\n"), ParseError, says("line 1: no column is headed"));
}

BOOST_AUTO_TEST_CASE(a_mistake_does_not_turn_rows_into_wrapped_ones) {
    BOOST_TEST(checked(Table{"add"}, "1,0\n2,\n3,2\n", {.first_row = 1}).mistakes == "2:2,1=-/3 ");
    BOOST_TEST(checked(Table{"pow"}, "3\n1\n1\n1\n1\n", {.first_row = 1}).mistakes == "1:1,0=3/1 ");
}

BOOST_AUTO_TEST_CASE(a_table_in_which_only_the_last_row_is_wrapped) {
    for (const bool labels : {true, false}) {
        std::string text = written(Table{"mul"}, square_window(0, 99), {TableFormat::csv, labels});
        text.insert(text.rfind(',') + 1, "\n");
        const Checked result = checked(Table{"mul"}, text);
        BOOST_TEST((result.compared == 10000U && result.wrong == 0U));
    }
}

BOOST_AUTO_TEST_CASE(a_table_in_which_only_the_header_is_wrapped) {
    std::string text = written(Table{"mul"}, square_window(0, 15), {TableFormat::csv});
    expect_match(Table{"mul"}, text.insert(text.find(",15") + 1, "\n"), 256, "9", "8");
}

BOOST_AUTO_TEST_CASE(a_layout_that_is_given_is_not_guessed) {
    const Table products{"mul"};
    const std::string halves = "0 0\n0 0\n0 1\n2 3\n0 2\n3 1\n";
    BOOST_TEST(checked(products, halves).wrong == 0U);
    BOOST_TEST(checked(products, halves, {.layout = TableLayout::grid}).wrong == 6U);
    expect_match(products, halves, 12, "3", "7", {.layout = TableLayout::wrapped});
    BOOST_TEST(checked(products, halves, {.layout = TableLayout::wrapped, .width = 6}).wrong == 7U);
    expect_match(products, "0 0 0 0\n1 2", 6, "2", "7", {.layout = TableLayout::list, .width = 3});
    expect_match(products, "0 0 0 0 1 0 0 2", 8, "2", "7", {.layout = TableLayout::antidiagonals});
    expect_match(products, "2,3,1\n", 1, "1", "7", {.layout = TableLayout::long_form});
    expect_match(products, "* 2 3\n2 3\n3 1 2\n", 3, "2", "7", {.layout = TableLayout::triangle});
    expect_match(products, "4 0 4 8\n", 3, "8", "7", {.row_labels = true});
    expect_match(products, "5 4\n0 0\n5 4\n", 4, "4", "7", {.column_labels = true});
    expect_match(Table{"sqrt(x)"}, "x 2 3\n0 3 2\n4 4 5\n", 4, "5", "7", {.layout = TableLayout::sbox});
    BOOST_CHECK_EXCEPTION(checked(products, "0 0 0", {.layout = TableLayout::list}), ParseError, says("--cols"));
}

BOOST_AUTO_TEST_CASE(doubt_names_the_option_that_settles_it) {
    const Table products{"mul"};
    BOOST_CHECK_EXCEPTION(checked(products, "0 0 0 0 1 0"), ParseError, says("--layout antidiagonals"));
    const std::string window = written(products, square_window(5, 12), {.labels = false});
    BOOST_CHECK_EXCEPTION(checked(products, window, {.refuse_doubtful = true}), ParseError, says("--rows"));
    BOOST_TEST(checked(products, window).compared == 64U);
    BOOST_TEST(checked(products, window, {.layout = TableLayout::grid, .refuse_doubtful = true}).compared == 64U);
}

BOOST_AUTO_TEST_CASE(no_line_shaped_like_a_row_is_passed_over) {
    const std::pair<std::string, std::string_view> faults[] = {
        {"0,0,0\n0,1,2\n#NV,2,3\n", "line 3: '#NV'"},
        {"0;0;0\n0;1;2\n#Н/Д;#Н/Д;#Н/Д\n", "line 3: '#Н/Д'"},
        {"0;0;0\n0;1;2\n#NV;2;\n", "line 3: '#NV'"},
        {"0;0;0\n0;1;2\n#NON DISPONIBILE;2;3\n", "line 3: '#NON DISPONIBILE'"},
        {"0 0 0\n0 1 2\n#ČÍSLO! 2 3\n", "line 3: '#ČÍSLO!'"},
        {"0 0\n1 0\n#DEL/0! 0\n", "line 3: '#DEL/0!'"},
        {"#Wert,0,0\n0,1,2\n", "line 1: '#Wert'"},
        {"0 0 0\n0 1 2\nlost lost lost\n", "line 3: 'lost'"},
        {"0,0,0\n0,1,2\nzero,two,three\n", "line 3: 'zero'"},
        {"|0|0|0|\n|0|1|2|\n|0|to do|to do|\n", "line 3: 'to do'"},
        {"x\\y,1,two\n1,1,2\n", "line 1: 'two'"},
        {"* 1\n1 1\n\n+ 1\n1 0\n", "line 4: the file holds two tables"},
        {"a = [[0]]\nb = [[1]]\n", "line 2: the file holds two tables"},
        {"[[0, 0],\n[0 1]]", "line 2: the array needs a comma"},
        {"0,0\n0,\"1\n0,2\n", "line 2: a cell has no closing quote"},
        {"0 0 0\n0 0\n0 1 2\n3 4\n0 2 3\n1\n0 3 1\n2 12\n", "line 5: this row has 4 cells where 5"},
    };
    for (const auto& fault : faults) {
        BOOST_TEST_CONTEXT(fault.first) {
            BOOST_CHECK_EXCEPTION(checked(Table{"mul"}, fault.first), ParseError, says(fault.second));
        }
    }
    BOOST_CHECK_EXCEPTION(checked(Table{"x"}, "0, 1, #NV, 3, 9\n"), ParseError, says("line 1: '#NV'"));
    BOOST_CHECK_EXCEPTION(checked(Table{"x"}, "x,value\nabout 0,0\n1,1\n"), ParseError, says("line 2: 'about 0'"));
    expect_match(Table{"mul"}, R"({"version": 1.0, "values": [[0, 0], [0, 1.0]]})", 4, "1", "7");
    expect_match(Table{"mul"}, "#Nim products\n#TODO\n#,,\n0,0,0\n#Row 1\n0,1,2\n\nSource,Conway,ONAG\n", 6, "2", "7");
}

BOOST_AUTO_TEST_SUITE_END()
