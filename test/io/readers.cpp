// The sequence and pattern readers.
#include <warpsift/io/pattern_reader.hpp>
#include <warpsift/io/sequence_reader.hpp>

#include <utility>
#include <vector>

#include "../support/files.hpp"
#include "../support/random.hpp"

using namespace test;
using namespace std::string_literals;

namespace {

using record_list = std::vector<std::pair<std::string, std::string>>;

struct collector {
  record_list records;
  void begin_record(std::string_view id) { records.emplace_back(id, ""); }
  void append(const char* first, const char* last) { records.back().second.append(first, last); }
};

record_list records_with(std::size_t threads, const std::string& content) {
  const folder place;
  collector all;
  warpsift::io::read_sequences(place.file(content), all, {threads});
  return all.records;
}

record_list records_in(const std::string& content) { return records_with(1, content); }

record_list records_in_parallel(const std::string& content) { return records_with(3, content); }

record_list patterns_as(warpsift::alphabet letters, const std::string& content) {
  const folder place;
  const auto named = warpsift::io::read_patterns(place.file(content), letters);
  record_list all;
  for (std::size_t i = 0; i < named.names.size(); ++i) {
    all.emplace_back(named.names[i], std::string(named.patterns[i].begin(), named.patterns[i].end()));
  }
  return all;
}

record_list patterns_in(const std::string& content) { return patterns_as(warpsift::alphabet::dna, content); }

/// The message with which the content is refused, after the file's name.
template <class Read>
std::string refusal(const Read& read, const std::string& content) {
  try {
    read(content);
  } catch (const warpsift::format_error& error) {
    const std::string message = error.what();
    REQUIRE(message.find("/input: ") != std::string::npos);
    return message.substr(message.find("/input: ") + 8);
  }
  return "accepted";
}

/// The same text as other systems and tools save it.
std::vector<std::string> saved_forms(const std::string& text) {
  const std::size_t half = text.size() / 2;
  return {text,
          replaced(text, '\n', "\r\n"),
          replaced(text, '\n', "\r"),
          "\n" + replaced(text, '\n', "\n\n"),
          replaced(text, '\n', " \t\n"),
          "\xef\xbb\xbf" + text,
          utf16(text),
          utf16(replaced(text, '\n', "\r\n"), true),
          text.substr(0, text.size() - 1),
          gzipped(text),
          gzipped(text.substr(0, half)) + gzipped(text.substr(half)) + std::string(7, '\0'),
          bgzipped(text),
          zstd_packed(text.substr(0, half)) + zstd_packed(text.substr(half)),
          gzipped(utf16(text))};
}

std::string wrapped(const std::string& letters, std::size_t width) {
  std::string lines;
  for (std::size_t at = 0; at < letters.size(); at += width) lines += letters.substr(at, width) + "\n";
  return lines;
}

}  // namespace

TEST_CASE("FASTA reads the same with comments, blanks and empty records") {
  const record_list wanted{{"a", "ACGTacgtN-*"}, {"", ""}, {"b|1", "TT"}};
  CHECK(records_in(">a one\nACGTac\ngtN-*\n>\n>b|1\nTT\n") == wanted);
  CHECK(records_in("# saved\n> a\tone\n AC GT\tac\n;note\ngtN-*\n>\n\n\xef\xbb\xbf>b|1\nTT") == wanted);
  CHECK(records_in("").empty());
  CHECK(records_in(gzipped("")).empty());
}

TEST_CASE("FASTQ may be wrapped, and its quality lines may begin with @ or +") {
  CHECK(records_in("@a x\nACG\nT\n+a x\n@II\n+\n@e\n\n+\n\n@b\nGG\n+\n@@") ==
        record_list{{"a", "ACGT"}, {"e", ""}, {"b", "GG"}});
}

TEST_CASE("any wrapping, line end, encoding and compression gives the same records") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    test::random dice(seed);
    record_list wanted;
    std::string text;
    const auto width = dice.pick<std::size_t>({1, 15, 16, 17, 60, 64, 1 << 30});
    const bool few = seed % 4 < 2;
    for (std::size_t count = 1 + dice.below(few ? 4 : 2000); count > 0; --count) {
      const std::string id = dice.text(1 + dice.below(20), "abc.|@>+1");
      const std::string letters = dice.text(dice.below(few ? 150'000 : 120), "ACGTNacgt");
      wanted.emplace_back(id, letters);
      text += (seed % 2 == 0 ? ">" : "@") + id;
      text += (dice.one_in(2) ? " more words\n" : "\n") + wrapped(letters, width);
      if (seed % 2 == 1) text += "+\n" + wrapped(dice.text(letters.size(), "@+>#;I!~"), width);
    }
    for (const std::string& form : saved_forms(text)) CHECK((records_in(form) == wanted));
  }
}

TEST_CASE("several threads read the same records as one") {
  test::random dice(1);
  const std::string letters = dice.text(4'500'000);
  std::string reads;
  for (std::size_t at = 0; at < 2'400'000; at += 80) {
    reads += "@r" + std::to_string(at) + "\n" + letters.substr(at, 80) + "\n+\n" + dice.text(80, "@+I") + "\n";
  }
  const std::string fasta = ">a\n" + wrapped(letters, 60) + ">b\n;" + letters.substr(0, 99) + "\nAC\n";
  const std::vector<std::string> files{
      fasta,
      replaced(fasta, '\n', "\r\n"),
      replaced(reads, '\n', "\r"),
      reads,
      ">one line\n" + letters + "\n>b\nAC",
      ">long " + letters + "\nAC\n;" + letters + "\nGT\n",
      reads + "@long\n" + letters + "\n+\n" + letters + "\n" + reads,
      "@wrapped\n" + wrapped(letters, 70) + "+\n" + wrapped(dice.text(letters.size(), "@+"), 70),
      fasta + replaced(std::string(1'500'000, '>'), '>', ">\n")};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const record_list wanted = records_in(files[i]);
    CHECK_MESSAGE((records_in_parallel(files[i]) == wanted), i);
    CHECK_MESSAGE((records_in_parallel(i % 2 == 0 ? bgzipped(files[i]) : zstd_packed(files[i])) == wanted), i);
  }
  const std::string packed = bgzipped(fasta);
  CHECK((records_in_parallel(packed + gzipped(fasta)) == records_in(fasta + fasta)));

  std::string flipped = packed;
  flipped[packed.size() / 2] ^= 1;
  const std::string bad_letter = fasta + "A\1\n" + fasta;
  const std::string bad_read = reads + "@x\nAC\n+\nI\n" + reads;
  for (const std::string& bad : {bad_letter, bad_read, flipped, packed.substr(0, packed.size() - 28),
                                 packed.substr(0, packed.size() - 999), packed + "more"}) {
    CHECK(refusal(records_in, bad) != "accepted");
    if (bad != flipped) CHECK(refusal(records_in_parallel, bad) == refusal(records_in, bad));
  }
  CHECK(refusal(records_in_parallel, flipped) != "accepted");
}

TEST_CASE("a damaged or foreign file is refused with its line and the cause") {
  const record_list cases{
      {"ACGT\n", "line 1: this is not FASTA or FASTQ: it begins with 'A', not '>' or '@'"},
      {"\x7f"
       "ELF\0\0"s,
       "line 1: this is binary data, not FASTA or FASTQ"},
      {">a\nAC\r\nG\0T\n"s, "line 3: byte 0x00 is not a sequence letter"},
      {">a\nAC>b\nGT\n", "line 2: '>' in the middle of a sequence line; is a line end missing before a header?"},
      {">" + std::string(warpsift::io::max_id_length + 1, 'x'), "line 1: the id is longer than 65536 bytes"},
      {"@a\nAC\n+\nII\n@b\nACGT\n+\nIII\n", "line 5: the FASTQ record has 4 letters, but not as many quality values"},
      {"@a\nAC\n+\nIII\n", "line 1: the FASTQ record has 2 letters, but not as many quality values"},
      {"@a\nAC\n", "line 1: the FASTQ record has no '+' line"},
      {"@a\nAC\n+b\nII\n", "line 3: the '+' line names another record than the header on line 1"},
      {"@a\nAC\n+\nI\x7f\n", "line 4: the FASTQ quality holds byte 0x7f"},
      {"LOCUS       X\n", "this is a GenBank file; convert it to FASTA, for example with `any2fasta`"},
      {bgzipped("BAM\1"), "this is a BAM file; convert it with `samtools fasta`"},
      {"\x43\x27\x41\x1a", "this is a 2bit file; convert it with `twoBitToFa`"},
      {"\xfd\x37zXZ\0"s, "this file is compressed with xz; pipe it in with `xz -dc`"},
      {"BZh9", "this file is compressed with bzip2; pipe it in with `bzip2 -dc`"},
  };
  for (const auto& each : cases) CHECK(refusal(records_in, each.first) == each.second);
  collector all;
  CHECK_THROWS_AS(warpsift::io::read_sequences("/no/such/file", all), warpsift::io_error);
}

TEST_CASE("an archive that is cut anywhere, or corrupt, is refused") {
  const std::string text = ">a\n" + test::random(1).text(300) + "\n";
  for (const std::string& whole : {gzipped(text), bgzipped(text, 100), zstd_packed(text)}) {
    for (std::size_t size = 1; size < whole.size(); ++size)
      CHECK(refusal(records_in, whole.substr(0, size)) != "accepted");
    CHECK(refusal(records_in, whole + ">b\nAC\n") != "accepted");
  }
  for (std::string damaged : {gzipped(text), bgzipped(text)}) {
    damaged[40] ^= 1;
    CHECK(refusal(records_in, damaged) != "accepted");
  }
}

TEST_CASE("patterns come from FASTA or one a line") {
  for (const std::string& form : saved_forms(">one x\nACGT\nRY\n>two\nacgu\n")) {
    CHECK(patterns_in(form) == record_list{{"one", "ACGTRY"}, {"two", "acgu"}});
  }
  for (const std::string& form : saved_forms("# primers\nACGT\nGGNN\n")) {
    CHECK(patterns_in(form) == record_list{{"ACGT", "ACGT"}, {"GGNN", "GGNN"}});
  }
  CHECK(refusal(patterns_in, "ACGT\nACXT\n") == "line 2: 'X' at position 3 of the pattern is not an IUPAC code");
  CHECK(refusal(patterns_in, ">a\n>b\nAC\n") == "line 1: the pattern is empty");
  CHECK(refusal(patterns_in, "\n") == "the file holds no pattern");
  CHECK(refusal(patterns_in, std::string(40'000, 'A')) == "line 1: the pattern is longer than the limit of 16384");
}

TEST_CASE("patterns come from tables as spreadsheets save them") {
  const record_list wanted{{"515 F", "GTGYCAGCMGCC"}, {"#2", "GGACTACNVGGG"}};
  for (const std::string table :
       {"515 F,GTGYCAGCMGCC\n#2,GGACTACNVGGG\n", "name\tsequence\n515 F\tGTGYCAGCMGCC\n#2\tGGACTACNVGGG\n",
        "Primers for May,,\n,,\nsample,oligo,\nname,sequence,note\n515 F,GTGYCAGCMGCC,\n#2,GGACTACNVGGG,\n",
        "Plate Name,Well,Sequence Name,Sequence\nP1,A1,515 "
        "F,GTGYCAGCMGCC\n#old,A9,x,ACGTACGTAA\nP1,A2,#2,GGACTACNVGGG\n",
        "#,Name,Sequence,revcomp\n1,515 F,GTGYCAGCMGCC,GGCKGCTGRCAC\n2,#2,GGACTACNVGGG,CCCBNGTAGTCC\n",
        "515 F,GTGYCAGCMGCC,a;b\n#2,GGACTACNVGGG,c;d\n",
        "Bezeichnung;Folge;Tm\n515 F;GTGYCAGCMGCC;61,5\n;;\n#2;GGACTACNVGGG;58,0\n",
        "# ordered in May, twice\nWell,Oligo name,Sequence (5'-3'),PAM\nA1,515 "
        "F,GTGYCAGCMGCC,TGG\nA2,#2,GGACTACNVGGG,AGG\n",
        "\"sgRNA\",\"id\",\"note\"\n\"GTGYCAGCMGCC\",\"515 F\",\"a, \"\"b\"\"\nc\"\nGGACTACNVGGG,#2,\n",
        "name,sequence,context\n515 F,5'-GTG YCA GCM GCC-3',AAAAAAAAAAAAAAAAAAAA\n#2 , 3'-GGG VNC ATC "
        "AGG-5',CCCCCCCCCCCCCCCCCCCC\n"}) {
    CAPTURE(table);
    for (const std::string& form : saved_forms(table)) CHECK(patterns_in(form) == wanted);
  }
  CHECK(patterns_in("sep=;\na,b;ACGT\n;GGCC\n") == record_list{{"a,b", "ACGT"}, {"GGCC", "GGCC"}});
  CHECK(patterns_in("Sequence\n5\u2032\u2013AGA\u00a0GTT\u20133\u2032\n") == record_list{{"AGAGTT", "AGAGTT"}});
  CHECK(patterns_in("27F AGAGTTTGA\n") == record_list{{"27F", "AGAGTTTGA"}});
  CHECK(patterns_in("BAC,ACGTACGT\nDRD,TTGACCAA\n") == record_list{{"BAC", "ACGTACGT"}, {"DRD", "TTGACCAA"}});
  CHECK(patterns_in("TAG\nTAA\n").size() == 2);
  CHECK(patterns_in("KRAS GGTTACCTTG\nR GGTTACCTTA\n27F AGA GTT TGA\n") ==
        record_list{{"KRAS", "GGTTACCTTG"}, {"R", "GGTTACCTTA"}, {"27F", "AGAGTTTGA"}});
  CHECK(patterns_in("NNNN GGTTACCTTG\nGTG YCA GCM\n") ==
        record_list{{"NNNNGGTTACCTTG", "NNNNGGTTACCTTG"}, {"GTGYCAGCM", "GTGYCAGCM"}});
  CHECK(patterns_in("g,mGrGrUrUrA\nh,ACGrTT\n") == record_list{{"g", "GGUUA"}, {"h", "ACGrTT"}});
}

TEST_CASE("peptides come from tables too") {
  for (const std::string table : {"seq1,SIINFEKL\n", "seq1 SIINFEKL\n", "seq1,SIINFEKL,control peptide\n",
                                  "SIINFEKL,seq1\n", "id,allele,epitope\nseq1,H2Kb,SIINFEKL\n",
                                  "Sequence ID,Sequence\nseq1,SIINFEKL\n", "Protein,PEPTIDE\nseq1,SIINFEKL\n"}) {
    CAPTURE(table);
    CHECK(patterns_as(warpsift::alphabet::text, table) == record_list{{"seq1", "SIINFEKL"}});
  }
}

TEST_CASE("a table goes on as it began, past the rows that its columns are told from") {
  std::string table = "name,sequence\n";
  record_list wanted;
  for (int row = 0; row < 300; ++row) {
    wanted.emplace_back("g" + std::to_string(row), "ACGTACGTAC" + std::string(static_cast<std::size_t>(row % 7), 'G'));
    table +=
        (row % 50 == 49 ? "# a note, in two cells\n" : "") + wanted.back().first + "," + wanted.back().second + "\n";
  }
  CHECK(patterns_in(table) == wanted);
  CHECK(refusal(patterns_in, table + "x," + std::string(2 << 20, 'A')).find("line 308: the row is longer than") == 0);
  CHECK(refusal(patterns_in, table + std::string(70'000, 'x') + ",ACGT").find("line 308: the name is longer than") ==
        0);
}

TEST_CASE("a table that could be misread is refused") {
  CHECK(refusal(patterns_in, "a,ACGTXCGTAA\nb,ACGTACGTAA\n") ==
        "line 1: 'X' at position 5 of the pattern is not an IUPAC code");
  CHECK(refusal(patterns_in, "AXA GTT TGA\n") == "line 1: 'X' at position 2 of the pattern is not an IUPAC code");
  CHECK(refusal(patterns_in, "a,/56-FAM/AGAGTTTGATCA/ZEN/TGG/3IABkFQ/\nb,ACGTACGT\n").find("line 1: '/'") == 0);
  CHECK(refusal(patterns_in, "a,A*G*A*G*T*T\nb,ACGTACGT\n").find("line 1: '*'") == 0);
  CHECK(refusal(patterns_in, "Name,Sequence (3'-5')\nx,TTCAGCATTG\n").find("line 1: the sequences run from 3' to 5'") ==
        0);
  CHECK(refusal(patterns_in, "a,ACGTACGT\nb,\n") == "line 2: the pattern is empty");
  CHECK(refusal(patterns_in, "a,ACGTACGT\nb,\"ACGT\n") == "line 2: a quote is not closed");
  CHECK(refusal(patterns_in, "a,/56-FAM/ACGTACGTACGTACGTACGT\n") ==
        "line 1: '/' at position 1 of the pattern is not an IUPAC code");
  CHECK(refusal(patterns_in, "gene,forward,reverse\nx,ACGTACGTAA,TTGACCAATT\n")
            .find("line 1: columns 2 and 3 both hold sequences") == 0);
}
