import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;

/** Creates a fight, plays commands and follows its stream, with Java's client as it comes. */
public class Play {
    /** The fight's URL, the key, the setup, and then each command. */
    public static void main(String[] args) throws Exception {
        var client = HttpClient.newHttpClient();
        for (int n = 2; n < args.length; n++) {
            var request = to(args[0] + (n == 2 ? "" : "/commands"), args[1])
                .method(n == 2 ? "PUT" : "POST", HttpRequest.BodyPublishers.ofString(args[n]));
            var reply = client.send(request.build(), BodyHandlers.ofString());
            if (reply.statusCode() >= 300) throw new IllegalStateException(reply.body());
        }
        var stream = to(args[0] + "/events", args[1]).header("Accept", "text/event-stream");
        var lines = client.send(stream.build(), BodyHandlers.ofLines()).body().iterator();
        for (var line = ""; !line.contains("\"type\":\"ended\""); ) {
            line = lines.next();
            if (line.startsWith("data: ")) System.out.println(line.substring(6));
        }
    }

    static HttpRequest.Builder to(String url, String key) {
        return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + key);
    }
}
