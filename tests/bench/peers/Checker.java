import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.languagetool.JLanguageTool;
import org.languagetool.Languages;
import org.languagetool.rules.Rule;

/** Checks the text of each JSON line with LanguageTool, and prints how many matches it has. */
public final class Checker {
  public static void main(String[] arguments) throws Exception {
    // Its log goes to standard output.
    PrintStream results = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    var tool = new JLanguageTool(Languages.getLanguageForShortCode("en-US"));
    // thence checks no spelling, so LanguageTool is spared it too.
    for (Rule rule : tool.getAllActiveRules()) {
      if (rule.isDictionaryBasedSpellingRule()) tool.disableRule(rule.getId());
    }
    var json = new ObjectMapper();
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      results.println(tool.check(json.readTree(line).get("text").asText()).size());
    }
  }
}
