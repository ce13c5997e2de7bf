#include "core/import/vocabulary.h"

#include <map>
#include <vector>

#include <QRegularExpression>
#include <QStringList>

#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

constexpr std::size_t headerBytesRead = 400;

constexpr auto outcomes =
    "converted|conversion|convert|success|outcome|reward|clicked|click|purchased|purchase|signed "
    "up|retained|subscribed|responded";

// Folded names, surest first.
const std::map<Role, std::vector<QStringList>>& names() {
    const auto ranks = [](std::initializer_list<QString> lists) {
        std::vector<QStringList> split;
        for (const QString& list : lists) split.push_back(list.split('|'));
        return split;
    };
    static const std::map<Role, std::vector<QStringList>> all{
        {Role::Variant,
         ranks(
             {"variant|variants|variation|arm|variante|variacao|variacion|вариант|バリアント",
              "group|test group|ab group|experiment group|treatment "
              "group|bucket|treatment|condition|recipe|experience|cell|gruppe|groupe|grupo|gruppo|groep|группа",
              "version|versao|versione|версия",
              "name|campaign|ad|creative|headline|subject line|page|landing "
              "page|option|item|kampagne|campagne|campanha|campana",
              "experiment|test"})},
        {Role::Conversions,
         ranks({"conversions|conversion|converted|convert|conv|successes|success|konversionen|conversoes|"
                "conversiones|conversioni|conversies|конверсии|コンバージョン",
                "purchases|purchase|purchased|orders|transactions|sales|signups|sign ups|signed "
                "up|registrations|enrollments|subscriptions|subscribed|installs|leads|results|key events|goal "
                "completions|outcome|reward|rewards|retained|responded|responses",
                "clicks|click|clicked|link clicks|opens|klicks|clics|cliques|клики", "y"})},
        {Role::Visitors,
         ranks({"visitors|users|trials|participants|sample "
                "size|samples|exposures|n|count|besucher|nutzer|visiteurs|utilisateurs|visitantes|usuarios|"
                "visitatori|utenti|bezoekers|посетители|пользователи|訪問者",
                "sessions|visits|impressions|impr|views|pageviews|page views|clicks|link clicks|website "
                "clicks|sent|sends|delivered|recipients|reach|sitzungen|klicks|clics|cliques|sessoes|sesiones|"
                "impressoes|impresiones|клики|показы",
                "total"})},
        {Role::Date,
         ranks({"date|datum|fecha|data|дата|日付|event date",
                "day|timestamp|datetime|date time|created at|event time|reporting starts|tag|jour|dia",
                "week|month|time|period"})},
        {Role::Segment,
         ranks({"segment|segments|audience|segmento|сегмент", "device|device category|device type", "platform",
                "country", "region", "browser"})},
        {Role::Failures,
         ranks({"failures|not converted|non conversions|non converted|unconverted|not convert"})},
        {Role::Scope,
         ranks({"experiment|experiments|exp|test|ab test|a b test|split "
                "test|study|feature flag|experimento|metric|event|goal|conversion action|date range"})}};
    return all;
}

std::optional<int> rankOfWords(Role role, const QString& words) {
    for (int rank = 0; const QStringList& list : names().at(role)) {
        if (list.contains(words)) return rank;
        ++rank;
    }
    return std::nullopt;
}

/// "# of Unique Visitors" and "variant_name" become "visitors" and "variant".
QString keyWords(Role role, std::string_view header) {
    static const QRegularExpression aroundCount(
        "^((number|num|no|nb|n|count|sum|total|unique|of|is|has|did|cumulative|cum|running|period) )+| "
        "(count|total)$");
    static const QRegularExpression afterName(" (name|id|key|label)$");
    const bool count = role == Role::Conversions || role == Role::Visitors;
    return QString::fromStdString(folded(header)).remove(count ? aroundCount : afterName);
}

bool hasWord(std::string_view header, const QStringList& words) {
    return std::ranges::any_of(QString::fromStdString(folded(header)).split(' '),
                               [&](const QString& word) { return words.contains(word); });
}

bool matches(std::string_view header, const QRegularExpression& pattern) {
    return QString::fromStdString(folded(header)).contains(pattern);
}

/// "Count of user_id" and "Clicks on price" are counts, whatever they end in.
bool saysItCounts(std::string_view header) {
    static const QRegularExpression counting(
        R"(^(count|countd|distinct|number of|nunique|unique count)\b|\b(clicks|taps|views|visits|sessions|users|visitors) (on|with|of)\b)");
    return matches(header, counting);
}

} // namespace

std::optional<int> rankAs(Role role, std::string_view header) {
    if (const auto rank = rankOfWords(role, keyWords(role, header))) return rank;
    // Folding splits "TestGroup" in two, and so would split a header typed in odd case.
    const QString lowerCase = QString::fromStdString(std::string(header.substr(0, headerBytesRead))).toLower();
    return rankOfWords(role, keyWords(role, lowerCase.toStdString()));
}

bool namesAnyRole(std::string_view header) {
    return std::ranges::any_of(names(),
                               [header](const auto& entry) { return rankAs(entry.first, header).has_value(); });
}

bool soundsLikeOutcome(std::string_view header) {
    return QString(outcomes).split('|').contains(keyWords(Role::Conversions, header));
}

bool soundsLikeAction(std::string_view header) {
    static const QRegularExpression action(
        R"(\b(conver|click|purchas|order|sign ?up|signed up|retain|retention|subscri|respon|churn|cancel|book|install|)"
        R"(regist|enrol|complet|upgrad|donat|renew|bounc|submit|activat|checkout|bought|buy|paid|success))");
    return matches(header, action);
}

bool soundsLikeAttribute(std::string_view header) {
    return !soundsLikeAction(header) &&
           hasWord(header, {"mobile",    "desktop",  "tablet",   "ios",     "android",  "member", "new",
                            "returning", "existing", "male",     "female",  "gender",   "sex",    "premium",
                            "vip",       "bot",      "employee", "staff",   "internal", "logged", "weekend",
                            "holiday",   "student",  "adult",    "married", "urban"});
}

bool soundsLikeMoney(std::string_view header) {
    // The last word says what a column holds: "Conv. value" is money, and "high value signups" is not.
    static const QRegularExpression money(
        R"(\b(revenue|spend|spent|amount|price|cost|profit|margin|income|value|gmv|ltv|arpu|aov|turnover|umsatz|)"
        R"(receita|ingresos|usd|eur|gbp|dollars|euros|cents)( (sum|total|net|gross|\d+( d| days)?))?$)");
    static const QRegularExpression variantNamedByPrice(R"(^price \d+$)");
    static const QRegularExpression currencySign(R"(\p{Sc}\W*$)");
    return (matches(header, money) && !matches(header, variantNamedByPrice) && !saysItCounts(header)) ||
           QString::fromStdString(std::string(header)).contains(currencySign);
}

bool mayBeMoney(std::string_view header) {
    return hasWord(header, {"sales", "ventas", "ventes", "vendas", "donations", "payments"});
}

bool soundsLikeIdentifier(std::string_view header) {
    static const QRegularExpression identifier(
        R"(\b((user|visitor|session|customer|client|order)?id|uid|uuid|guid)$)");
    return matches(header, identifier) && !saysItCounts(header);
}

bool identifiesExperiments(std::string_view header) {
    static const QRegularExpression experiment(
        R"(\b(experiment|experimento|exp|test|abtest|study|flag) ?(id|name|key|number|num|no|nr|code|slug|label)$)");
    return matches(header, experiment);
}

bool countsRepeatedEvents(std::string_view header) {
    return hasWord(header, {"sessions", "visits", "impressions", "impr", "views", "pageviews", "clicks",
                            "opens", "requests", "sitzungen", "klicks", "clics", "cliques", "sessoes",
                            "sesiones", "impressoes", "impresiones", "клики", "показы"});
}

bool soundsUnwanted(std::string_view header) {
    // The whole name must say so: "crash_free" and "churn_prevented" are good news.
    static const QRegularExpression unwanted(
        R"(^(churn(s|ed)?|refund(s|ed)?|bounce[sd]?|unsubscribe[sd]?|cancell?(ations?|ed)|errors?|crash(es|ed)?|)"
        R"(complaints?|chargebacks?|uninstall(s|ed)?)( (users|customers|sessions|\d+( d| days)?))?$)");
    return keyWords(Role::Conversions, header).contains(unwanted);
}

bool soundsLikeDate(std::string_view header) {
    return hasWord(header, {"date", "datetime", "timestamp", "day", "week", "month", "at", "dt", "ds", "ts"});
}

bool datesSomethingElse(std::string_view header) {
    return soundsLikeAction(header) ||
           hasWord(header,
                   {"last", "latest", "updated", "modified", "exported", "end", "ends", "ended", "expiry",
                    "expires", "birth", "birthday", "birthdate", "dob", "born", "joined", "since", "account"});
}

bool soundsLikeCampaign(std::string_view header) {
    return QStringList{"campaign", "activity", "experience"}.contains(keyWords(Role::Segment, header));
}

bool soundsCumulative(std::string_view header) {
    return hasWord(header, {"cumulative", "cum", "running"});
}

bool soundsPerPeriod(std::string_view header) {
    return folded(header).starts_with("period ");
}

bool soundsDerived(std::string_view header) {
    return hasWord(header, {"rate", "percent", "ctr", "cost", "cpc", "cpa", "avg", "average", "per", "revenue",
                            "spend", "value"});
}

bool meansEveryone(std::string_view name) {
    const std::string words = folded(name);
    return words == "all" || words == "overall" || words == "everyone" || words.starts_with("all ");
}

std::optional<std::string> variantInHeader(Role role, std::string_view header) {
    static const QRegularExpression wordPattern(R"(\p{Lu}?\p{Ll}+|\p{L}+(?!\p{Ll})|\d+)");
    static const QRegularExpression edges(R"(^[\s\p{P}]+|[\s\p{P}]+$)");
    const QString text = QString::fromStdString(cleanName(header.substr(0, headerBytesRead)));
    std::vector<QRegularExpressionMatch> words;
    for (const QRegularExpressionMatch& word : wordPattern.globalMatch(text)) words.push_back(word);
    if (words.size() < 2 || text.contains('%')) return std::nullopt;
    for (const QRegularExpressionMatch& word : {words.back(), words.front()})
        if (rankAs(role, word.captured().toStdString()))
            return QString(text)
                .remove(word.capturedStart(), word.capturedLength())
                .remove(edges)
                .toStdString();
    return std::nullopt;
}

} // namespace banditlab
