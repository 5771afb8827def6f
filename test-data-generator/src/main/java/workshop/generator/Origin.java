package workshop.generator;

import java.util.List;

/** Names that go together, and a time-zone offset where they are common. */
record Origin(List<String> offsets, List<String> firstNames, List<String> lastNames) {
  // No name may hold a quote or a backslash: they are copied into JSON as they are.
  static final List<Origin> ALL =
      List.of(
          of(
              "-05:00 -06:00 -08:00 -10:00",
              "Grace James Maya Noah Olivia Tyler",
              "Brooks Carter Johnson Miller Rivera Walker"),
          of(
              "Z +01:00",
              "Aoife Ciarán Niamh Oisín Seán Siobhán",
              "Byrne Doyle Kelly Murphy O'Brien O'Connor"),
          of(
              "+01:00 +02:00",
              "Amélie Chloé François Jérôme Léa Zoë",
              "Béranger Dubois Lefèvre Moreau Noël Rousseau"),
          of(
              "+01:00 +02:00",
              "Björn Jürgen Käthe Lena Søren Åsa",
              "Bergström Jørgensen Müller Nyström Schäfer Weiß"),
          of(
              "-06:00 -03:00",
              "Begoña Inés João José Lucía Tomás",
              "Araújo García Gonçalves Ibáñez Muñoz Pérez"),
          of(
              "+01:00 +02:00",
              "Agnieszka Łukasz Małgorzata Michał Paweł Zofia",
              "Bąk Król Mazur Nowak Woźniak Wójcik"),
          of("+03:00", "Ayşe Çağla Emre Gökhan İpek Özge", "Aydın Çelik Doğan Öztürk Şahin Yılmaz"),
          of(
              "+02:00 +03:00",
              "Андрій Ірина Марія Олена Остап Тарас",
              "Бондар Коваль Кравченко Мельник Ткаченко Шевчук"),
          of(
              "+01:00",
              "Adaeze Chidi Emeka Fọlákẹ́ Ngozi Túndé",
              "Adéyẹmí Balogun Eze Nwosu Okafor Okoro"),
          of("+02:00 +04:00", "عمر فاطمة ليلى مريم نور يوسف", "حداد خليل خوري سالم منصور نجار"),
          of(
              "+05:30 +05:45",
              "अनिल आरव दीपा प्रिया मीरा राहुल",
              "गुप्ता जोशी थापा वर्मा शर्मा श्रेष्ठ"),
          of("+07:00", "Dũng Hương Linh Minh Thảo Tuấn", "Đặng Hoàng Lê Nguyễn Phạm Trần"),
          of("+08:00", "伟 芳 静 磊 秀英 子涵", "王 李 张 刘 陈 杨"),
          of("+09:00", "さくら 葵 翔太 大輔 陽菜 蓮", "佐藤 鈴木 高橋 田中 渡辺 𠮷田"),
          of(
              "+09:30 +10:00 +13:00",
              "Aroha Isla Jack Lachlan Matilda Tāne",
              "Campbell Ngata Parata Taylor Thompson Wilson"));

  private static Origin of(String offsets, String firstNames, String lastNames) {
    return new Origin(words(offsets), words(firstNames), words(lastNames));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
