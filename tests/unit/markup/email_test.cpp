#include <gtest/gtest.h>

#include <string>

#include "outline.h"

namespace thence {
namespace {

// The source of some words of the first block.
std::string source_of(std::string_view words, std::string_view source) {
  const Block block = read_prose(source, Format::kEmail).blocks.at(0);
  const auto start = static_cast<std::uint32_t>(block.text.find(words));
  return std::string(
      slice(source, block.source_range({start, start + static_cast<std::uint32_t>(words.size())})));
}

TEST(Email, KeepsOnlyProse) {
  check(Format::kEmail,
        {{"From: a\nSubject: b\n c\n\n> Then.\n\nNow.\n-- \nd", "# b c | > Then. | Now."},
         {"Note: this has no headers.", "Note: this has no headers."},
         {"To: a\nNo blank line is above.", "No blank line is above."}});
}

TEST(Email, FindsPartsByTheirBoundary) {
  check(Format::kEmail,
        {{"Content-Type: multipart/mixed; (a; b)\r\n\tBoundary=\"b (c);\"\r\n\r\nPreamble.\r\n"
          "--b (c); \r\n\r\nUse\r\n--force here.\r\n--b (c);\r\nContent-Type: text/html\r\n\r\n"
          "<p>Two.<!--\r\n--b (c);\r\n\r\nThree.\r\n--b (c);--\r\nEpilogue.",
          "Use --force here. | Two. | Three."},
         {"Content-Type: multipart/mixed; boundary*0=a; boundary*1=b\n\n--ab\n"
          "Content-Type: multipart/related; boundary=abc\n\n--abc\n\nOne.\n--ab\n\nTwo.\n--abc",
          "One. | Two. --abc"}});
}

TEST(Email, ReadsOneOfTheAlternatives) {
  const std::string opening = "Content-Type: multipart/alternative; boundary=a\n\n--a\n\n";
  const std::string rest =
      "\n--a\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"
      "Content-Transfer-Encoding: quoted-printable\n\n<p class=3D\"a\">Ri=\nch.\n--b\n"
      "Content-Type: image/png\n\nx\n--b--\n--a--";
  EXPECT_EQ(outline(opening + "Plain." + rest, Format::kEmail), "Plain.");
  EXPECT_EQ(outline(opening + rest, Format::kEmail), "Rich.");
}

TEST(Email, DecodesTransferEncodingsAndCharsets) {
  check(Format::kEmail,
        {{"Content-Transfer-Encoding: quoted-printable\n\nCaf=C3=\n=A9 in Mar= \nch, a=b.",
          "Café in March, a=b."},
         {"Content-Type: text/plain; charset=ISO-8859-2\n"
          "Content-Transfer-Encoding: Quoted-Printable\n\n=A3=F3d=BC",
          "Łódź"},
         {"Content-Type: text/plain; charset=iso-8859-1\n\nCafé", "Café"},
         {"Content-Type: text/plain; charset=utf-7\n\nCaf+AOk- open", "Café open"},
         {"Content-Type: text/plain; charset=iso-2022-jp\n\nIn \x1B$BEl5~\x1B(B now.",
          "In 東京 now."},
         {"Content-Type: text/plain; charset=utf-16\nContent-Transfer-Encoding: base64\n\n"
          "//5IAGkALgA=",
          "Hi."},
         {"Content-Type: text/html\nContent-Transfer-Encoding: BASE64\n\nPGgxPkNhZsOp\r\nPC9oMT4=",
          "# Café"}});
}

TEST(Email, DecodesTheSubject) {
  check(Format::kEmail, {{"Subject: Re: =?iso-8859-1?q?Caf=E9_op?=\n =?UTF-8*en?B?ZW5z?= today",
                          "# Re: Café opens today"},
                         {"Subject: =?utf-8?Q?Caf=C3?= =?utf-8?Q?=A9?=", "# Café"},
                         {"Subject: Is a =? b", "# Is a =? b"},
                         {"Subject: a =?runes?Q?b?=", "# a ¤ | unread =?runes?Q?b?="}});
}

TEST(Email, TheDateLosesItsComments) {
  const Prose prose =
      read_prose("Date: 5 May 2020 (a (b\\)) c)\n 10:00 +0200 (Mitteleuropa)\n", Format::kEmail);
  EXPECT_EQ(prose.date.value_or(MetadataDate()).text, "5 May 2020   10:00 +0200");
}

TEST(Email, ReportsWhatItDoesNotRead) {
  const std::string opening = "Content-Type: multipart/mixed; boundary=a\n\n--a\n";
  for (const std::string header :
       {"Content-Type: message/rfc822", "Content-Type: application/pdf",
        "Content-Disposition: attachment", "Content-Type: application/octet-stream; name=a.DOCX",
        "Content-Transfer-Encoding: x-uuencode", "Content-Type: multipart/mixed; boundary=b",
        "Content-Type: multipart/encrypted; boundary=b"}) {
    EXPECT_EQ(outline(opening + header + "\n\nOne.\n--a\n\nTwo.", Format::kEmail),
              "Two. | unread " + header);
  }
  check(Format::kEmail,
        {{"Content-Transfer-Encoding: base64\n\nSGku\nA footer.", "Hi. | unread A footer."},
         {"Content-Transfer-Encoding: base64\nContent-Type: text/plain; charset=../a\n\nSGku",
          "unread Content-Transfer-Encoding: base64"},
         {"Yes.\n-----Original Message-----\nis it shut for a year?",
          "Yes. | unread is it shut for a"}});
}

TEST(Email, DecodedWordsMapToTheirOwnBytes) {
  // "The mill shut."
  EXPECT_EQ(source_of("shut", "Content-Transfer-Encoding: base64\n\nVGhlIG1pbGwg\nc2h1dC4="),
            "c2h1d");
  const std::string_view printable =
      "Content-Transfer-Encoding: quoted-printable\n\nA caf=C3=A9 sh=\nut then.";
  EXPECT_EQ(source_of("café", printable), "caf=C3=A9");
  EXPECT_EQ(source_of("shut", printable), "sh=\nut");
  EXPECT_EQ(source_of("hen", printable), "hen");
  EXPECT_EQ(source_of("May", "Subject: =?utf-8?Q?5_May=2C?="), "May");
}

TEST(Email, EncodedTextAcceptsOnlyWhatStandsForItself) {
  const auto accepts = [](std::string_view source, std::string_view text) {
    return read_prose(source, Format::kEmail).blocks.at(0).accepts(text);
  };
  EXPECT_TRUE(accepts("To: a\n\nHi.", "é"));
  const std::string_view printable = "Content-Transfer-Encoding: quoted-printable\n\nHi.";
  EXPECT_TRUE(accepts(printable, "5 May"));
  for (const std::string_view text : {"é", "=", "\n"}) EXPECT_FALSE(accepts(printable, text));
  for (const std::string_view source :
       {"Content-Transfer-Encoding: base64\n\nSGku",
        "Subject: =?utf-8?Q?Hi?=", "Content-Type: multipart/signed; boundary=a\n\n--a\n\nHi.",
        "Content-Type: text/plain; charset=utf-7\n\nCaf+AOk-"}) {
    EXPECT_FALSE(accepts(source, "a")) << source;
  }
}

}  // namespace
}  // namespace thence
