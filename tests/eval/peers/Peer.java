import de.unihd.dbs.heideltime.standalone.DocumentType;
import de.unihd.dbs.heideltime.standalone.HeidelTimeStandalone;
import de.unihd.dbs.heideltime.standalone.OutputType;
import de.unihd.dbs.heideltime.standalone.POSTagger;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import edu.stanford.nlp.ling.CoreAnnotations;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.time.TimeAnnotations;
import edu.stanford.nlp.time.TimeAnnotator;
import edu.stanford.nlp.time.Timex;
import edu.stanford.nlp.util.CoreMap;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import javax.json.Json;
import javax.json.JsonArrayBuilder;
import javax.json.JsonObject;

/** Reads documents as JSON Lines, and writes the times that SUTime or HeidelTime finds. */
public final class Peer {
  /** Offsets count UTF-16 units. */
  record Time(int start, int end, String value) {}

  interface Tagger {
    /** The day is written as 2024-03-05, or is null. */
    List<Time> tag(String text, String day) throws Exception;
  }

  static Tagger suTime() {
    var settings = new Properties();
    settings.setProperty("annotators", "tokenize,pos");
    var pipeline = new StanfordCoreNLP(settings);
    pipeline.addAnnotator(new TimeAnnotator("sutime", new Properties()));
    return (text, day) -> {
      var document = new Annotation(text);
      if (day != null) document.set(CoreAnnotations.DocDateAnnotation.class, day);
      pipeline.annotate(document);
      var times = new ArrayList<Time>();
      for (CoreMap found : document.get(TimeAnnotations.TimexAnnotations.class)) {
        Timex timex = found.get(TimeAnnotations.TimexAnnotation.class);
        times.add(
            new Time(
                found.get(CoreAnnotations.CharacterOffsetBeginAnnotation.class),
                found.get(CoreAnnotations.CharacterOffsetEndAnnotation.class),
                timex.value() == null ? "" : timex.value()));
      }
      return times;
    };
  }

  static Tagger heidelTime(DocumentType type, String settings) {
    var tagger =
        new HeidelTimeStandalone(
            Language.ENGLISH, type, OutputType.TIMEML, settings, POSTagger.STANFORDPOSTAGGER);
    return (text, day) -> {
      var times = new ArrayList<Time>();
      // It refuses news that has no date.
      Date date = day == null ? new Date(0) : new SimpleDateFormat("yyyy-MM-dd").parse(day);
      tagger.process(
          text,
          date,
          cas -> {
            for (var found : cas.getAnnotationIndex(Timex3.type)) {
              times.add(
                  new Time(found.getBegin(), found.getEnd(), ((Timex3) found).getTimexValue()));
            }
            return "";
          });
      return times;
    };
  }

  public static void main(String[] arguments) throws Exception {
    // The taggers log to standard output.
    PrintStream results = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Tagger tagger =
        switch (arguments[0]) {
          case "sutime" -> suTime();
          case "heideltime-news" -> heidelTime(DocumentType.NEWS, arguments[1]);
          case "heideltime-narrative" -> heidelTime(DocumentType.NARRATIVES, arguments[1]);
          default -> throw new IllegalArgumentException(
              "PEER must be sutime, heideltime-news or heideltime-narrative");
        };
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      JsonObject row = Json.createReader(new StringReader(line)).readObject();
      String text = row.getString("text");
      String date = row.getString("date", null);
      JsonArrayBuilder times = Json.createArrayBuilder();
      for (Time time : tagger.tag(text, date == null ? null : date.substring(0, 10))) {
        times.add(
            Json.createObjectBuilder()
                .add("start", text.codePointCount(0, time.start()))
                .add("end", text.codePointCount(0, time.end()))
                .add("value", time.value()));
      }
      results.println(
          Json.createObjectBuilder().add("id", row.get("id")).add("times", times).build());
    }
  }
}
